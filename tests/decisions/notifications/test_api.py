from datetime import timedelta

import pytest
from django.utils import timezone

from decisions.notifications import sender
from decisions.notifications.models import Dispatch, Subscriber, WatchedTrip
from tests.api import api, fields_at_fault
from tests.decisions.notifications.helpers import TIERS, TRIP, dispute, priced_world

pytestmark = pytest.mark.django_db

SITE = {"slug": "site", "url": "https://site.example/hook", "tier": "FULL"}


@pytest.mark.parametrize("tier", TIERS)
def test_slug_url_and_tier_are_enough_and_the_secret_is_shown_once(tier):
    reviewer = api("reviewer")
    made = reviewer.post("subscribers/", SITE | {"tier": tier})
    assert (made.status_code, made.json()["secret"]) == (201, Subscriber.objects.get().secret)
    assert (made.json()["events"], made.json()["health"]["status"]) == ([], "new")
    changed = reviewer.patch("subscribers/site/", {"active": False})
    assert (changed.json()["tier"], changed.json()["health"]["status"]) == (tier, "paused")
    assert "whsec_" not in changed.text + reviewer.get("subscribers/").text + reviewer.get("subscribers/site/").text
    assert (reviewer.delete("subscribers/site/").status_code, Subscriber.objects.count()) == (204, 0)


def test_a_faulty_subscriber_is_refused_by_field():
    reviewer = api("reviewer")
    reviewer.post("subscribers/", SITE | {"slug": "taken"})
    cases = [
        ("tier", {"tier": None}),
        ("tier", {"tier": "SOME"}),
        ("tier", {"tier": "RECONCILABLE", "format": "slack"}),
        ("slug", {"slug": "taken"}),
        ("slug", {"slug": "A b"}),
        ("url", {"url": "ftp://site.example/"}),
        ("url", {"url": "https://site.example/a b"}),
        ("chat_id", {"format": "telegram"}),
        ("secret", {"secret": "mine"}),
        ("events", {"events": "contradiction.opened"}),
    ]
    for field, patch in cases:
        assert fields_at_fault(reviewer.post("subscribers/", SITE | patch)) == [field]
    assert fields_at_fault(reviewer.post("subscribers/", {"slug": "site", "url": SITE["url"]})) == ["tier"]
    assert reviewer.post("subscribers/", SITE | {"events": ["price.changed"]}).status_code == 400
    assert fields_at_fault(reviewer.patch("subscribers/taken/", {"slug": "other"})) == ["slug"]
    assert Subscriber.objects.count() == 1


def test_dispatches_show_their_record_and_can_be_filtered_resent_and_settled(receiver):
    sites = [receiver(tier) for tier in TIERS]
    dispute()
    for site in sites:
        sender.send(site.dispatch)
    editor, reviewer = api("editor"), api("reviewer")

    def listed(query):
        return [row["subscriber"] for row in editor.get(f"dispatches/?{query}").json()["results"]]

    assert listed("state=DENIED_UNRESOLVED") == ["blind", "partial", "reconcilable"]
    assert listed("delivery=DELIVERED&acceptance=UNKNOWN") == listed("subscriber=partial") == ["partial"]
    assert fields_at_fault(editor.get("dispatches/?state=fine")) == ["state"]
    [row] = editor.get("dispatches/?tier=BLIND").json()["results"]
    assert (row["strategy"], row["reconcile_after"], row["next_attempt_at"]) == ("SEND_ONCE", None, None)
    assert [(each["outcome"], each["status"]) for each in row["attempts"]] == [("sent", 200)]

    path = f"dispatches/{row['id']}/"
    Dispatch.objects.update(leased_until=timezone.now() + timedelta(minutes=1))
    assert reviewer.post(f"{path}resend/", {}).status_code == 409
    Dispatch.objects.update(leased_until=None)
    assert reviewer.generic("POST", f"{path}resend/").json()["next_attempt_at"]
    sender.send(sites[-1].dispatch)
    assert sites[-1].ids == [row["webhook_id"]] * 2

    assert reviewer.get("subscribers/blind/").json()["may_show_disputed"] == 1
    assert fields_at_fault(reviewer.post(f"{path}settle/", {"accepted": True, "note": " "})) == ["note"]
    settled = reviewer.post(f"{path}settle/", {"accepted": True, "note": "Looked"}).json()
    assert (settled["state"], settled["delivery"], settled["settled_by"]) == ("ACCEPTED", "UNKNOWN", "reviewer (token)")
    assert reviewer.get("subscribers/blind/").json()["may_show_disputed"] == 0
    assert reviewer.post(f"{path}settle/", {"accepted": False, "note": "No"}).status_code == 409
    assert reviewer.post(f"{path}resend/", {}).status_code == 409


def test_a_watched_trip_is_validated_as_a_solve_and_always_read_afresh():
    priced_world()
    reviewer = api("reviewer")

    def watch(**request):
        return reviewer.post("watched-trips/", {"slug": "tokyo", "request": TRIP | request})

    assert fields_at_fault(watch(cabin="roof")) == ["cabin"]
    assert fields_at_fault(watch(quotes=[{"program": "air", "points": 1}])) == ["quotes"]
    made = watch(currencies=None, wallet={"bank": 90_000}, cents_per_point={"bank": 1.5})
    assert made.json()["answer"]["chosen"]["points_spent"] == 50_000
    assert "book_on" not in WatchedTrip.objects.get().request
    assert fields_at_fault(watch()) == ["slug"]
    dispute()
    assert api("editor").get("watched-trips/tokyo/").json()["answer"]["reason"] == "UNRESOLVED_CONTRADICTION"
    assert [reviewer.delete("watched-trips/tokyo/").status_code for _ in range(2)] == [204, 404]
