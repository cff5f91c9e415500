"""Watching through the admin and the API."""

import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from awards.models import AwardChartEntry
from awards.watching.models import Fetch, Snapshot, Watch
from tests.admin_helpers import count_queries, open_form, signed_in, text, url
from tests.api import api, fields_at_fault
from tests.awards.watching.helpers import MAPPING, article, cards, flagged, look, watching
from tests.factories import CurrencyFactory, EntryFactory, ProgramFactory, SourceFactory
from tests.loopback import Page

pytestmark = pytest.mark.django_db


@pytest.fixture
def site(loopback):
    return loopback()


@pytest.fixture
def changed(site):
    """A watch whose page went from 85,000 to 90,000, and then gained markup."""
    for slug in "one", "two":
        EntryFactory(slug=slug, source__slug="chart")
    prices = ["85,000", "90,000", "90,000 &lt;script&gt;alert(1)&lt;/script&gt;"]
    watch = watching(site.script("/chart", *(Page(article(price)) for price in prices)))
    for _ in prices:
        look(watch)
    return watch


def test_an_editor_sets_up_a_feed_and_matches_its_names(site):
    SourceFactory(slug="chart")
    CurrencyFactory(slug="bank")
    ProgramFactory(slug="air")
    editor, address = signed_in("editor"), site.serve("/feed", cards(Airline="1:1", Hotel="1:2"))
    form = open_form(editor, url(Watch, "add") + "?source=chart", "kind")
    assert "no URL of its own" in text(form.submit())
    refused = text(form.submit(url=address, kind="json", mapping="{oops"))
    assert "not valid JSON" in refused
    assert "{oops" in refused
    assert "Fetching" in text(form.submit(url=address, kind="json", mapping=json.dumps(MAPPING)))
    look(watch := Watch.objects.get())
    assert "Names that match nothing: 2" in text(editor.get(reverse("admin:index")))

    open_form(editor, url(watch), "program:Airline").submit(**{"program:Airline": "air", "program:Hotel": "!"})
    look(watch)
    assert watch.aliases == {"program": {"Airline": "air", "Hotel": None}}
    assert "Changes are proposed" in text(editor.get(url(watch)))

    settings = open_form(editor, reverse("admin:watching_settings", args=[watch.pk]), "kind")
    settings.submit(interval_minutes=60)
    assert Watch.objects.values_list("mapping", "aliases", "interval_minutes").get() == (MAPPING, watch.aliases, 60)
    settings.submit(stop="")
    assert (Watch.objects.count(), Snapshot.objects.count()) == (0, 1)


def test_a_change_shows_wherever_an_editor_looks_until_it_is_cleared(changed):
    editor, snapshot = signed_in("editor"), changed.last_fetch.snapshot
    notices = {
        reverse("admin:index"): "2 claims to check",
        url(Watch): "To check",
        url(changed): "2 claims to check",
        url(changed.source): "2 claims to check",
        url(AwardChartEntry): "Source changed",
        url(AwardChartEntry.objects.get(slug="two")): "Its source changed",
    }
    assert all(notice in text(editor.get(address)) for address, notice in notices.items())
    html = editor.get(url(snapshot)).content.decode()
    assert "<del>85,000</del>" in html  # From before the first of the two changes.
    assert "<script>alert" not in html

    form = open_form(editor, url(snapshot), "flag")
    form.submit(flag=snapshot.source.flags.get(slug="one").pk)
    assert flagged() == ["two"]
    form.submit(all="")
    assert not any(notice in text(editor.get(address)) for address, notice in notices.items())


def test_fetch_now_waits_for_the_worker_and_says_when_there_is_none(changed):
    editor = signed_in("editor")
    assert "Fetching" in text(editor.post(reverse("admin:watching_fetch_now", args=[changed.pk]), follow=True))
    Watch.objects.update(due_at=timezone.now() - timedelta(minutes=5))
    assert "Is pointproof worker running?" in text(editor.get(url(changed)))


def test_lists_cost_the_same_for_more_rows(changed, site):
    editor, client = signed_in("editor"), api("editor")
    pages = [(editor, url(model)) for model in (Watch, Fetch, Snapshot)]
    pages += [(client, f"{route}/") for route in ("watches", "fetches", "snapshots", "flags")]
    before = [count_queries(*page) for page in pages]
    look(watching(site.serve("/other", article()), "other"))
    assert [count_queries(*page) for page in pages] == before
    assert "Live" in text(editor.get(f"{url(Fetch)}?source={changed.source_id}"))


def test_a_watch_s_life_through_the_api(site):
    SourceFactory(slug="chart", url=site.serve("/chart", status=500))
    editor = api("editor")
    created = editor.post("watches/", {"source": "chart", "interval_minutes": 60})
    assert created.status_code == 201
    assert editor.post("watches/", {"source": "chart"}).status_code == 409
    look(Watch.objects.get())
    here = created["Location"]
    assert editor.get(here).json()["last_fetch"]["cause"] == "http_error"
    assert len(editor.get("fetches/?source=chart&outcome=absent").json()["results"]) == 1
    assert editor.get("fetches/?source=other").json()["results"] == []
    assert editor.post(f"{here}fetch/").status_code == 202
    assert Watch.objects.get().due_at <= timezone.now()
    assert editor.patch(here, {"active": False}).json()["interval_minutes"] == 60
    assert editor.post(f"{here}fetch/").status_code == 409
    assert (editor.delete(here).status_code, editor.get(here).status_code) == (204, 404)


@pytest.mark.parametrize(
    "fault",
    [
        {"source": "nobody"},
        {"url": "file:///chart"},
        {"interval_minutes": 0},
        {"timeout_seconds": 121},
        {"mapping": {"into": "zones"}},
        {"aliases": {"program": ["air"]}},
        {"aliases": {"program": {"Air": 1.5}}},
        {"aliases": {"program": {"Air": "air", "AIR": "sky"}}},
        {"aliases": {"programme": {}}},
        {"etag": "x"},
    ],
)
def test_the_api_names_the_field_at_fault(fault):
    SourceFactory(slug="chart", url="https://chart.test/")
    assert fields_at_fault(api("editor").post("watches/", {"source": "chart", **fault})) == list(fault)
    assert not Watch.objects.exists()


def test_the_api_shows_snapshots_and_clears_flags(changed):
    editor = api("editor")
    flag = editor.get("flags/").json()["results"][0]
    assert "85,000" in editor.get(f"snapshots/{flag['before']}/").json()["text"]
    assert editor.post("flags/clear/", {"snapshot": flag["before"]}).status_code == 409
    assert editor.post("flags/clear/", {"snapshot": flag["after"], "flags": [flag["id"]]}).json() == {"cleared": 1}
    assert flagged() == ["one"]
    assert api("reader").get(f"snapshots/{flag['after']}/").status_code == 403
