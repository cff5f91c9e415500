"""`pointproof`: manage.py under its installed name."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import Error

from config import database


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    command = sys.argv[1] if sys.argv[1:] else ""
    if command == "demo":
        os.environ["POINTPROOF_DEMO"] = "1"
    try:
        execute_from_command_line()
    except (Error, ImproperlyConfigured) as error:
        if "--traceback" in sys.argv or not (message := _explain(error, command)):
            raise
        sys.exit(f"CommandError: {message}")


def _explain(error: Exception, command: str) -> str | None:
    """One line for what an operator can mend. A bug keeps its traceback."""
    if isinstance(error, ImproperlyConfigured):
        return database.one_line(error)
    if not database.is_outage(error):
        return None
    if command != "migrate" and database.needs_migrating():
        return "The database is not up to date. Run `pointproof migrate` first."
    return database.describe_failure(error)
