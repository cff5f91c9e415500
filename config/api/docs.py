"""The OpenAPI schema and its browsable form. They hold no content, so they need no token."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularSwaggerView

from awards.api.bodies import JSON, encode

docs = SpectacularSwaggerView.as_view(url_name="api:schema", authentication_classes=(), permission_classes=())


@csrf_exempt
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_schema(), content_type=JSON)


@cache
def _schema() -> bytes:
    return encode(SchemaGenerator().get_schema(public=True))
