"""Contradictions and decisions in the admin."""

from decisions.admin import contradictions, decisions, notices

__all__ = ["contradictions", "decisions", "notices"]
