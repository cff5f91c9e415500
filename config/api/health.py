from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers

from awards.api.base import ApiView, lean_view
from awards.api.bodies import json_response
from awards.models import ContentState
from awards.roles import Role

_VERSION = f"SELECT version FROM {ContentState._meta.db_table}"


class Health(serializers.Serializer[Any]):
    content_version = serializers.IntegerField()


class HealthDescription(ApiView):
    authentication_classes = ()
    read_role = Role.ANONYMOUS

    @extend_schema(operation_id="health", summary="Check that the server can read its database", responses=Health)
    def get(self) -> None:
        """It needs no token and has no rate limit, so that a load balancer can ask."""


@lean_view(HealthDescription)
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute(_VERSION)
        [version] = cursor.fetchone()
    response = json_response({"content_version": version})
    response["Cache-Control"] = "no-store"
    return response
