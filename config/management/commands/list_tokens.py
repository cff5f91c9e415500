from typing import Any

from django.core.management.base import BaseCommand

from config.models import Token

_LINE = "{:<4}  {:<11}  {:<8}  {:<7}  {:<10}  {:<16}  {}"


class Command(BaseCommand):
    help = "List the API tokens. Times are in UTC."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(_LINE.format("ID", "BEGINS", "ROLE", "STATE", "CREATED", "EXPIRES", "NAME"))
        for token in Token.objects.order_by("pk"):
            created = f"{token.created_at:%Y-%m-%d}"
            expires = f"{token.expires_at:%Y-%m-%d %H:%M}" if token.expires_at else "never"
            self.stdout.write(
                _LINE.format(token.pk, token.prefix, token.role, token.state, created, expires, token.name)
            )
