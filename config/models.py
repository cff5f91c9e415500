from django.db import models
from django.db.models import Q
from django.utils import timezone

from awards.roles import Role

TOKEN_ROLES = [str(role) for role in Role if role > Role.ANONYMOUS]


class Token(models.Model):
    """A key to the API. Only its hash is stored, so it is shown once, when it is made."""

    name = models.CharField(max_length=100, help_text="Who or what uses it. History and decisions record this.")
    role = models.CharField(
        max_length=10,
        choices=[(role, role.capitalize()) for role in TOKEN_ROLES],
        help_text="Readers read and solve. Editors also write drafts. Reviewers also publish and decide.",
    )
    prefix = models.CharField(max_length=12, editable=False, help_text="How it begins, to tell it from others.")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField("created", default=timezone.now, editable=False)
    expires_at = models.DateTimeField("expires", null=True, blank=True, help_text="In UTC. Empty is never.")
    revoked_at = models.DateTimeField("revoked", null=True, editable=False)

    class Meta:
        verbose_name = "API token"
        constraints = [models.CheckConstraint(condition=Q(role__in=TOKEN_ROLES), name="token_role_known")]

    def __str__(self) -> str:
        return f"{self.name} ({self.prefix}…)"

    @property
    def state(self) -> str:
        if self.revoked_at:
            return "revoked"
        return "expired" if self.expires_at and self.expires_at <= timezone.now() else "active"
