from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from decisions.models import Contradiction


class Brief(models.Model):
    """The evidence on a contradiction at one moment. It is never edited: research again instead."""

    contradiction = models.ForeignKey(Contradiction, models.CASCADE, related_name="briefs")
    revision = models.PositiveIntegerField(help_text="The contradiction's, when this was made.")
    author = models.CharField(max_length=200)
    made_at = models.DateTimeField(default=timezone.now)
    content = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Brief of {self.made_at.day} {self.made_at:%b %Y, %H:%M} UTC, by {self.author}"

    def get_absolute_url(self) -> str:
        return reverse("admin:research_brief", args=[self.pk])

    def as_json(self) -> dict[str, Any]:
        """All of it, so that the copy which a decision keeps stands alone."""
        return {
            "id": self.pk,
            "contradiction": self.contradiction_id,
            "revision": self.revision,
            "author": self.author,
            "made_at": self.made_at.isoformat(),
            **self.content,
        }
