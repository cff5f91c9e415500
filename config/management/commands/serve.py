from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from config.server import add_server_arguments, serve


class Command(BaseCommand):
    help = "Run the production server."

    def add_arguments(self, parser: CommandParser) -> None:
        add_server_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        serve(host, port, workers)
