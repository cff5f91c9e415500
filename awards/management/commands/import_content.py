from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from awards.bundles import import_bundle, parse_bundle
from awards.errors import Refused
from awards.roles import COMMAND_LINE
from awards.transaction import rehearsal


class Command(BaseCommand):
    help = "Import a bundle, all of it or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="Show what would change, and change nothing.")

    def handle(self, *args: Any, file: Path, dry_run: bool, **options: Any) -> None:
        try:
            bundle = parse_bundle(file.read_bytes())
            with rehearsal() if dry_run else nullcontext():
                changes = import_bundle(actor=COMMAND_LINE, bundle=bundle, reason=f"Import {file.name}").changes
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except Refused as refused:
            raise CommandError(f"Nothing was imported. {refused}") from None
        added = sum(change.before is None for change in changes)
        self.stdout.write(f"{'Dry run: ' if dry_run else ''}{added} added, {len(changes) - added} changed.")
