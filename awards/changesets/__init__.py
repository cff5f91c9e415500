"""Edits that wait for a reviewer, who publishes all of them or none."""
