"""The database goes away and comes back, or was never migrated."""

import json
import re
from functools import partial

import pytest

from tests.faults.traps import interruptible
from tests.faults.trips import BLOCKED, PRICE, at_once
from tests.processes import wait_until

pytestmark = pytest.mark.processes

COMMANDS = [
    ["solve", "SFO", "NRT", "economy", "--currencies", "amex"],
    ["import_content", "bundle.json"],
    ["export_content", "exported.json"],
    ["loaddata", "demo"],
    ["create_token", "someone"],
    ["list_tokens"],
    ["revoke_token", "someone"],
    ["changepassword", "someone"],
    ["check_evidence"],
    ["serve", "--port", "0"],
    ["mcp"],
    ["worker", "--once"],
]


def test_an_outage_is_a_clean_503_and_recovery_needs_no_restart(installation, server, trip):
    with interruptible(installation) as (exposed, away), exposed.serving(workers=2) as cut_off:
        api, site = cut_off.api, str(cut_off.api.base_url).removesuffix("/api/v1/")
        assert set(at_once(*[partial(trip.price, cut_off)] * 12)) == {PRICE}
        query = trip.request | {"currencies": trip.slug}
        cached = {"If-None-Match": api.get("solve/", params=query).headers["ETag"]}
        visitor = api.build_request("POST", "solve/", json=trip.request)
        del visitor.headers["Authorization"]
        calls = [
            partial(api.send, visitor),
            partial(api.post, "solve/", json=trip.request),
            partial(api.get, "solve/", params=query, headers=cached),
            partial(api.post, "solve/batch/", json={"requests": [trip.request]}),
            partial(api.post, "chart-entries/", json=trip.rival),
            partial(api.get, "health/"),
        ]
        session = {"Cookie": f"sessionid={'a' * 32}"}

        with away():
            replies = at_once(*calls * 2)
            pages = [api.get(f"{site}/solver/", params=query), api.get(f"{site}/admin/", headers=session)]

        assert {(each.status_code, each.headers.get("Retry-After")) for each in replies + pages} == {(503, "5")}
        assert {each.json()["code"] for each in replies} == {"unavailable"}
        assert not any(re.search(r"\d", each.text) for each in replies + pages)
        assert trip.price(server) == PRICE
        server.post("chart-entries/", trip.rival)
        # A worker that got no request during the outage learns of it from its next one.
        after = at_once(*[partial(api.post, "solve/", json=trip.request)] * 12)
        assert {each.json().get("reason") or each.status_code for each in after} <= {BLOCKED, 503}
        assert {trip.price(cut_off) for _ in range(12)} == {BLOCKED}
        assert "Traceback" not in cut_off.log


def test_the_worker_outlives_an_outage(installation):
    with interruptible(installation) as (exposed, away), exposed.running("worker") as worker:
        wait_until(lambda: "has started" in worker.log, "the worker starts")
        with away():
            wait_until(lambda: "cannot look for work" in worker.log, "the worker notices")
        wait_until(lambda: "is working again" in worker.log, "the worker recovers")


def test_commands_say_in_one_line_that_the_database_is_away(installation):
    (installation.home / "bundle.json").write_text(json.dumps({"format": 1}))
    with interruptible(installation) as (exposed, away), away():
        lines = exposed.refusals(*COMMANDS, ["migrate"], ["backup", "backup"], ["createsuperuser"])
    assert [line for line in lines if not re.search("The database (is unavailable|failed): ", line)] == []


def test_commands_say_in_one_line_that_the_database_needs_migrating(empty):
    (empty.home / "bundle.json").write_text(json.dumps({"format": 1}))
    assert [line for line in empty.refusals(*COMMANDS) if "Run `pointproof migrate` first." not in line] == []


@pytest.mark.parametrize(("name", "value"), [("POINTPROOF_PUBLIC", "perhaps"), ("DATABASE_URL", "pg://me:hunter2@/x")])
def test_a_setting_that_cannot_be_read_is_named_in_one_line(empty, name, value):
    [line] = empty.using(**{name: value}).refusals(["list_tokens"])
    assert name in line
    assert "hunter2" not in line
