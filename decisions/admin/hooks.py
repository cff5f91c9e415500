"""Where other apps add to the pages of contradictions and decisions, beyond `awards.admin.hooks`."""

from collections.abc import Callable, Mapping

from django import forms
from django.http import HttpRequest

from awards.admin.hooks import Panel
from decisions.models import Contradiction, UserDecision

DECIDE_FIELDS: list[Callable[[HttpRequest, Contradiction], Mapping[str, forms.Field] | None]] = []
"""Further fields of the decide form, by name. Each value that is not empty goes to `services.decide` as a keyword."""
DECISION_PANELS: list[Callable[[HttpRequest, UserDecision], Panel | None]] = []
