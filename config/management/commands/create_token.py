from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from config import tokens
from config.models import TOKEN_ROLES

MAX_DAYS = 36_500


class Command(BaseCommand):
    help = "Make an API token, and print it as the last line. Earlier tokens with the same name keep working."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="who or what will use it")
        parser.add_argument("--role", choices=TOKEN_ROLES, default="reader", help="default: %(default)s")
        parser.add_argument("--days", type=int, help="expire after this many days (default: never)")

    def handle(self, *args: Any, name: str, role: str, days: int | None, **options: Any) -> None:
        if days is not None and not 1 <= days <= MAX_DAYS:
            raise CommandError(f"--days: Give a number from 1 to {MAX_DAYS:,}.")
        expires_at = timezone.now() + timedelta(days=days) if days else None
        try:
            token, secret = tokens.issue(name=name, role=role, expires_at=expires_at)
        except ValidationError as error:
            raise CommandError(" ".join(f"{field}: {said[0]}" for field, said in error.message_dict.items())) from None
        # On stderr, so that $(pointproof create_token ...) is the token alone.
        note = f"Made {role} token {token.pk} for {token.name}. Copy it now: it cannot be shown again."
        self.stderr.write(note, style_func=str)
        self.stdout.write(secret)
