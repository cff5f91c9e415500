from django.conf import settings
from django.http import HttpRequest


def features(request: HttpRequest) -> dict[str, bool]:
    """A context processor."""
    return {"is_demo": settings.POINTPROOF_DEMO}
