from django.db import models
from django.utils import timezone


class StoredReply(models.Model):
    """The reply to a write that carried an Idempotency-Key. It commits with the change."""

    caller = models.CharField(max_length=60)
    key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64, help_text="A hash of the request.")
    status = models.PositiveSmallIntegerField(default=0)
    headers = models.JSONField(default=dict)
    body = models.BinaryField(default=b"")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["caller", "key"], name="storedreply_unique")]

    def __str__(self) -> str:
        return f"{self.caller}: {self.key}"
