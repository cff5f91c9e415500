from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from config import tokens
from config.models import Token


class Command(BaseCommand):
    help = "Revoke every API token with a name, or the one with an id. It takes effect at once, and is final."

    def add_arguments(self, parser: CommandParser) -> None:
        which = parser.add_mutually_exclusive_group(required=True)
        which.add_argument("name", nargs="?")
        which.add_argument("--id", type=int, help="as list_tokens shows it")

    def handle(self, *args: Any, name: str | None, id: int | None, **options: Any) -> None:
        found = Token.objects.filter(name=name) if id is None else Token.objects.filter(pk=id)
        if not found.exists():
            raise CommandError("There is no such token. `pointproof list_tokens` shows those that exist.")
        count = tokens.revoke(found)
        self.stdout.write(f"Revoked {count} token{'' if count == 1 else 's'}.")
