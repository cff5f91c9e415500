"""Editors may look. Only reviewers may act, or see an address or a secret."""

from decisions.notifications.admin import dispatches, subscribers, trips

__all__ = ["dispatches", "subscribers", "trips"]
