"""Issue, recognise and revoke API tokens."""

import hashlib
import secrets
from datetime import datetime

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from awards.api.access import Caller
from awards.roles import Actor, Role
from config.models import Token

# Written by hand, as every solve asks it and the ORM would take longer over it than over the solve.
_ACTIVE = (
    f"SELECT id, name, role FROM {Token._meta.db_table}"
    " WHERE digest = %s AND revoked_at IS NULL AND (expires_at IS NULL OR expires_at > %s)"
)


def issue(*, name: str, role: str, expires_at: datetime | None = None) -> tuple[Token, str]:
    """Return a new token and its secret, which cannot be had again. Raises ValidationError."""
    token = Token(name=name.strip(), role=role, expires_at=expires_at)
    return token, save_with_secret(token)


def save_with_secret(token: Token) -> str:
    secret = f"pp_{secrets.token_hex(32)}"
    token.prefix, token.digest = secret[:11], _digest(secret)
    token.full_clean()
    token.save()
    return secret


def revoke(tokens: QuerySet[Token]) -> int:
    """Return how many were not revoked already."""
    return tokens.filter(revoked_at=None).update(revoked_at=timezone.now())


def caller_for(secret: str) -> Caller | None:
    """Nothing is cached, so a revocation holds on every worker at once."""
    with connection.cursor() as cursor:
        cursor.execute(_ACTIVE, [_digest(secret), cursor.db.ops.adapt_datetimefield_value(timezone.now())])
        found = cursor.fetchone()
    if found is None:
        return None
    pk, name, role = found
    # No user name has a space, so history cannot mistake a token for a person.
    return Caller(Actor(f"{name} (token)", Role[role.upper()]), f"token:{pk}")


def _digest(secret: str) -> str:
    # A secret of 256 random bits cannot be guessed, so it needs no slow hash.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
