from django.db import models


class Question(models.Model):
    """All that is kept of a question. Its words, its asker and the reply are not."""

    class Action(models.TextChoices):
        PRICE = "price", "Show the solver's prices"
        DECIDE = "decide", "Decide by precedence, and solve again"
        HAND_OVER = "hand_over", "Hand over to a person"
        REFUSE = "refuse", "Give no price"
        ASK = "ask", "Ask the traveller"
        TURN_AWAY = "turn_away", "Turn away"

    request = models.JSONField(null=True, help_text="Normalised. Of balances and cards, only that they were given.")
    policy_version = models.CharField(max_length=20)
    reason = models.CharField(max_length=40, help_text="The solver's status or reason, or why nothing was solved.")
    action = models.CharField("action allowed", max_length=20, choices=Action)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Question {self.pk}"


class Allowance(models.Model):
    """How many questions one caller, or everyone, has asked in the current period."""

    key = models.CharField(primary_key=True, max_length=64)
    used = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
