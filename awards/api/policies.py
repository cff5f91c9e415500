"""DRF's default authentication and permission."""

from typing import TYPE_CHECKING, cast

from django.contrib.auth.models import AnonymousUser
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from awards.api.access import Caller, admit
from awards.api.errors import Unauthorized
from awards.roles import Actor, Role

if TYPE_CHECKING:
    from rest_framework.views import APIView


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, Caller]:
        return AnonymousUser(), admit(request._request)


class RolePermission(BasePermission):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        if request.method not in view.allowed_methods:
            return True  # The view answers 405.
        actor, role = actor_of(request), required_role(view, request.method)
        if actor.role is Role.ANONYMOUS < role:
            raise Unauthorized(f"This needs a token with the role of {role}. Send it as 'Authorization: Bearer TOKEN'.")
        actor.require(role, "do this")
        return True


def required_role(view: object, method: str) -> Role:
    """A view that does not say otherwise is for editors."""
    return getattr(view, "read_role" if method in SAFE_METHODS else "write_role", Role.EDITOR)


def caller_of(request: Request) -> Caller:
    return cast(Caller, request.auth)


def actor_of(request: Request) -> Actor:
    return caller_of(request).actor
