"""What each release stored must still open. Add a folder for a new release, and never change an old one.

Each holds the demo with ANA decided, a decision on Virgin revoked, and one change set awaiting review.
"""

import json
import lzma
from pathlib import Path

import pytest
from django.core.management import call_command

from decisions.answers import answer_request
from decisions.checker import verify
from decisions.models import Contradiction
from tests.processes import installed

pytestmark = pytest.mark.parametrize("release", sorted(Path(__file__).parent.glob("[0-9]*")), ids=lambda at: at.name)


def stored_answer(release):
    return json.loads((release / "answer.json").read_text())


def test_its_certificate_holds(release):
    assert verify(stored_answer(release)) == []


@pytest.mark.django_db
def test_its_bundle_gives_the_same_states_and_answer(release):
    call_command("import_content", release / "bundle.json")
    then = stored_answer(release)
    now = answer_request(then["certificate"]["request"]).json
    assert then["chosen"].items() <= now["chosen"].items()
    assert dict(Contradiction.objects.values_list("program", "state")) == {"ana": "resolved", "virgin": "open"}


@pytest.mark.processes
def test_its_backup_restores_whole(release, tmp_path):
    backup = tmp_path / "backup"
    backup.write_bytes(lzma.decompress((release / "backup.sqlite3.xz").read_bytes()))
    with installed(tmp_path / "home", postgresql="") as copy:
        price = ["solve", "SFO", "NRT", "business", "--currencies", "amex", "--book-on", "2026-12-01", "--json"]
        assert json.loads(copy.run(["restore", backup], price))["chosen"]["points_spent"] == 90000
        rows = copy.rows()
    kept = ("awards_revision", "decisions_userdecision", "changesets_changeset")
    assert [len(rows[table]) for table in kept] == [40, 3, 1]
