"""`pointproof verify ANSWER.json`."""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from decisions.checker import verify


class Command(BaseCommand):
    help = 'Check an answer that was asked for with "certificate": true. Uses no database.'
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("answer", metavar="ANSWER.json", help="The saved answer, or - for standard input.")

    def handle(self, *args: Any, answer: str, **options: Any) -> None:
        try:
            data = json.loads(sys.stdin.buffer.read() if answer == "-" else Path(answer).read_bytes())
        except OSError as error:
            raise CommandError(f"Cannot read {answer}: {error.strerror}.") from error
        except (ValueError, RecursionError) as error:
            raise CommandError(f"{answer} is not JSON: {error}.") from error
        if faults := verify(data):
            raise CommandError("\n- ".join(["The answer is not verified.", *faults]))
        request = data["certificate"]["request"]
        self.stdout.write(
            self.style.SUCCESS(f"The answer holds for the claims in its certificate. It answers {json.dumps(request)}")
        )
        if not data["minimality_holds"]:
            self.stdout.write("It does not claim to have found the cheapest price: minimality_holds is false.")
