import json
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from awards.models import AwardChartEntry, Source, TransferPartner, Zone
from decisions.answers import answer_request
from tests.factories import EntryFactory, TransferFactory, ZoneFactory

pytestmark = pytest.mark.django_db

TRIP = {"origin": "sfo", "destination": "NRT", "cabin": "business", "book_on": "2026-12-01"}


def ask(**fields):
    return answer_request(TRIP | (fields or {"currencies": ["bank"]})).json


def test_a_direct_write_is_seen_by_the_next_answer():
    TransferFactory()
    EntryFactory()
    rival = EntryFactory()
    assert ask()["chosen"]["points_spent"] == 50000
    TransferPartner.objects.update(ratio="2:1")
    assert ask()["chosen"]["points_spent"] == 100000
    AwardChartEntry.objects.filter(pk=rival.pk).update(points=40000)
    refusal = ask()
    assert (refusal["reason"], len(refusal["contradictions"])) == ("UNRESOLVED_CONTRADICTION", 1)


@pytest.mark.parametrize(
    ("model", "damage"),
    [
        (Source, {"authority": "hearsay"}),
        (TransferPartner, {"ratio": "1:0"}),
        (AwardChartEntry, {"carriers": "NH"}),
        (AwardChartEntry, {"points_max": 77000}),
        (AwardChartEntry, {"origin": "nowhere"}),
        (AwardChartEntry, {"origin": "sfo"}),
        (Zone, {"countries": ["Japan"]}),
    ],
)
def test_broken_content_gives_no_price_and_no_fallback(model, damage):
    ZoneFactory(slug="japan", countries=["JP"])
    TransferFactory(slug="a", source__slug="a")
    EntryFactory(slug="a", source__slug="a", destination="japan")
    TransferFactory(program__slug="other")
    EntryFactory(program__slug="other", points=60000)
    assert ask()["status"] == "COMPUTED"
    model.objects.filter(slug__in=["a", "japan"]).update(**damage)
    refusal = ask()
    assert refusal.get("reason") == "INVALID_CONTENT"
    assert not re.search(r"\d{2},?000", json.dumps(refusal))


def test_each_answer_logs_one_line_with_nothing_personal(caplog):
    TransferFactory()
    EntryFactory()
    answer = ask(wallet={"bank": 123456}, has=["black-card"])
    [line] = [record.getMessage() for record in caplog.records if record.name == "pointproof.answers"]
    logged = json.loads(line)
    assert logged["request"]["origin"] == "SFO"
    assert (logged["outcome"], logged["reason"], logged["policy_version"]) == ("COMPUTED", None, "1")
    assert logged["content_version"] == answer["content_version"]
    assert not re.search("123456|black-card", line)


def command(*arguments):
    printed = StringIO()
    try:
        call_command("solve", *arguments, stdout=printed)
    except SystemExit as stopped:
        return stopped.code, printed.getvalue()
    return 0, printed.getvalue()


def test_the_command_prints_a_table(demo):
    code, printed = command("JFK", "LHR", "business", "--currencies", "capital-one")
    assert code == 0
    assert "SYNTHETIC" in printed
    assert re.search(r"Avianca LifeMiles +JFK→LHR +69,334 Capital One Miles +180.00 USD", printed)


def test_the_command_fails_without_a_price(demo):
    code, printed = command("SFO", "NRT", "business", "--wallet", "amex:100000")
    assert code == 1
    assert "UNRESOLVED_CONTRADICTION" in printed
    assert ",000" not in printed


def test_the_command_names_a_bad_field(demo):
    with pytest.raises(CommandError, match="cabin"):
        command("SFO", "NRT", "sofa", "--currencies", "amex")
