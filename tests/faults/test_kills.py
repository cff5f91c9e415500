"""kill -9 when a transaction has made every write and has not committed."""

import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.faults.traps import stalling
from tests.faults.trips import BLOCKED, PRICE, RIVAL_PRICE, proposed
from tests.processes import wait_until

pytestmark = pytest.mark.processes


def kill_a_server_during(installation, path, body, meanwhile):
    with installation.serving() as doomed, ThreadPoolExecutor() as pool, stalling(installation) as stalled:
        try:
            call = pool.submit(doomed.post, path, body)
            wait_until(lambda: stalled() or call.done(), "the write stalls")
            meanwhile()
        finally:
            doomed.kill()
        with pytest.raises(httpx.TransportError):
            call.result()


def unchanged(trip, server, price):
    assert trip.price(server) == price


def test_a_killed_import_leaves_nothing_and_can_be_run_again(installation, server, trip, tmp_path):
    programs = [{"slug": f"{trip.slug}-{number}", "name": "Another"} for number in range(3)]
    bundle = tmp_path / "bundle.json"
    bundle.write_text(json.dumps({"format": 1, "programs": programs, "chart_entries": [trip.rival]}))
    before = installation.rows()

    with stalling(installation) as stalled, installation.running("import_content", bundle) as importing:
        wait_until(lambda: stalled() or importing.popen.poll() is not None, "the import stalls")
        assert stalled(), importing.log
        assert trip.price(server) == PRICE
        importing.kill()

    assert installation.rows() == before
    installation.run(["import_content", bundle])
    assert trip.price(server) == BLOCKED


def test_a_killed_publish_leaves_the_change_set_waiting(installation, server, trip):
    publish = proposed(server, {"chart_entries": [trip.rival, trip.entry("first", 90_000, cabin="first")]})
    before = installation.rows()

    kill_a_server_during(installation, *publish, meanwhile=lambda: unchanged(trip, server, PRICE))

    assert installation.rows() == before
    assert server.post(*publish)["state"] == "published"
    assert trip.price(server) == BLOCKED


def test_a_killed_decision_leaves_the_gate_shut(installation, server, trip):
    decision = {"contradiction": trip.dispute(server)["id"], "claim": trip.rival["slug"], "rationale": "Checked."}
    before = installation.rows()

    kill_a_server_during(installation, "decisions/", decision, meanwhile=lambda: unchanged(trip, server, BLOCKED))

    assert installation.rows() == before
    assert trip.price(server) == BLOCKED
    server.post("decisions/", decision)
    assert trip.price(server) == RIVAL_PRICE
