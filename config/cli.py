"""`pointproof`: manage.py under its installed name."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if sys.argv[1:2] == ["demo"]:
        os.environ["POINTPROOF_DEMO"] = "1"
    execute_from_command_line()
