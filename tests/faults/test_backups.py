"""Back up, restore, and move between databases."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count
from urllib.parse import urlsplit

import pytest

from tests.faults.trips import BLOCKED, PRICE, RIVAL_PRICE, Trip, price_in, repeating
from tests.processes import POSTGRESQL, installed

pytestmark = pytest.mark.processes
on_postgresql = pytest.mark.skipif(not POSTGRESQL, reason="DATABASE_URL does not name a PostgreSQL server.")

DEMO = [
    {"origin": origin, "destination": destination, "cabin": cabin, "currencies": ["amex", "chase", "capital-one"]}
    for origin, destination in [("SFO", "NRT"), ("JFK", "LHR"), ("LAX", "SYD")]
    for cabin in ("economy", "business", "first")
]


def answers(server, trip, *, without):
    def strip(value):
        if isinstance(value, dict):
            return {key: strip(each) for key, each in value.items() if key not in without}
        return [strip(each) for each in value] if isinstance(value, list) else value

    return strip(server.post("solve/batch/", {"requests": [trip.request, *DEMO]})["results"])


def decide(trip, server):
    choice = {"contradiction": trip.dispute(server)["id"], "claim": trip.rival["slug"], "rationale": "Checked."}
    server.post("decisions/", choice)


@pytest.fixture(scope="session")
def backup(installation, tmp_path_factory):
    file = tmp_path_factory.mktemp("backups") / "a backup #1?"
    installation.run(["backup", file])
    return file


def test_a_backup_made_while_serving_restores_as_one_moment(installation, server, trip, empty, tmp_path):
    decide(trip, server)
    busy, file, points = Trip().publish(server), tmp_path / "backup", count(PRICE + 1)
    first_version = server.get("health/")["content_version"]

    with repeating(lambda: server.call("PATCH", f"chart-entries/{busy.chart['slug']}/", json={"points": next(points)})):
        installation.run(["backup", file])
    empty.run(["restore", file])

    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert sorted(os.listdir(tmp_path)) == ["backup", "empty"]
    original, copy = installation.rows(), empty.rows()
    for table in ("auth_user", "config_token", "decisions_userdecision", "decisions_contradiction"):
        assert copy[table] == original[table] != []
    assert set(copy["awards_revision"]) <= set(original["awards_revision"])
    with replace(empty, token=installation.token).serving() as restored:
        site = ("content_version", "url")
        assert answers(restored, trip, without=site) == answers(server, trip, without=site)
        # The row, its history and the version all show the same number of the edits.
        edits = busy.price(restored) - PRICE
        assert edits > 0
        assert restored.get("health/")["content_version"] == first_version + edits
        assert len(restored.every("revisions/", collection="chart_entries", slug=busy.chart["slug"])) == 1 + edits
        restored.post("chart-entries/", busy.rival)
        assert busy.price(restored) == BLOCKED


def test_servers_that_run_through_a_restore_give_only_the_restored_price(installation, servers, server, trip, tmp_path):
    file, restored = tmp_path / "backup", False
    installation.run(["backup", file])
    server.call("PATCH", f"transfer-partners/{trip.slug}/", json={"ratio": "2:1"})
    server.call("PATCH", f"chart-entries/{trip.chart['slug']}/", json={"points": RIVAL_PRICE})
    version = server.get("health/")["content_version"]
    assert {trip.price(each) for each in servers * 5} == {2 * RIVAL_PRICE}

    def ask(server, path, body):
        after, reply = restored, server.api.post(path, json=body)
        assert reply.status_code in (200, 503), server.log[-3000:]
        return after, price_in(reply.json().get("results", [reply.json()])[0]) if reply.is_success else None

    routes = {"solve/": trip.request, "solve/batch/": {"requests": [trip.request]}}
    with repeating(*(partial(ask, each, *route) for each in servers for route in routes.items())) as seen:
        installation.run(["restore", file, "--replace"])
        restored = True
        assert {trip.price(each) for each in servers * 5} == {PRICE}

    assert {price for after, price in seen if after} == {PRICE}
    assert {price for _, price in seen} - {None} == {2 * RIVAL_PRICE, PRICE}
    resumed = server.get("health/")["content_version"]
    assert resumed > version
    assert server.api.get("changes/", params={"since": version}).status_code == 409
    server.post("chart-entries/", trip.rival)
    assert trip.rival["slug"] in [each["key"] for each in server.every("changes/", since=resumed)]
    assert {trip.price(each) for each in servers} == {BLOCKED}


def test_a_refused_restore_touches_nothing(installation, backup, tmp_path):
    whole, before = backup.read_bytes(), installation.rows()
    other_kind = b"SQLite format 3\0" if installation.url else b"PGDMP"
    files = {"cut": whole[: len(whole) * 9 // 10], "bundle.json": b'{"format": 1}', "other": other_kind}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)

    unasked, cut, bundle, other = installation.refusals(
        ["restore", backup], *(["restore", tmp_path / name, "--replace"] for name in files)
    )

    assert "add --replace" in unasked
    assert "Nothing was restored." in cut
    assert "use import_content" in bundle
    assert "To move between them" in other
    assert installation.rows() == before
    assert not list(installation.home.glob("restore-*"))


def test_an_earlier_releases_backup_is_migrated_and_a_later_ones_is_refused(installation, backup, empty, tmp_path):
    earlier, later = tmp_path / "earlier", tmp_path / "later"
    tables = set(installation.rows())
    empty.run(["restore", backup], ["migrate", "api", "zero"], ["backup", earlier])
    assert set(empty.rows()) < tables
    with empty.connect() as database:
        database.execute("CREATE TABLE future (id integer)")
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('awards', '9999', '2099-01-01')")

    results = empty.attempt(["backup", later], ["restore", later, "--replace"], ["restore", earlier, "--replace"])

    assert [done.returncode for done in results] == [0, 1, 0], results
    assert "from a later release" in results[1].stderr
    assert set(empty.rows()) == tables


def test_a_restore_that_fails_at_its_last_step_leaves_the_installation_as_it_was(installation, tmp_path):
    with installation.connect() as database:
        database.execute("DELETE FROM revisions_restoration")
        database.execute("ALTER TABLE revisions_restoration ADD COLUMN trap integer DEFAULT 1 CHECK (trap = 0)")
        try:
            installation.run(["backup", tmp_path / "backup"])
        finally:
            database.execute("ALTER TABLE revisions_restoration DROP COLUMN trap")
        database.execute("UPDATE config_token SET name = name || '+'")
    before = installation.rows()

    assert "constraint" in installation.refusals(["restore", tmp_path / "backup", "--replace"])[0]
    assert installation.rows() == before


def test_a_failed_backup_keeps_the_last_good_one(empty, tmp_path):
    file = tmp_path / "backup"
    file.write_text("Yesterday's")
    assert "holds no installation" in empty.refusals(["backup", file])[0]
    assert file.read_text() == "Yesterday's"


def test_the_database_of_another_program_is_never_replaced(backup, empty):
    with empty.connect() as database:
        database.execute("CREATE TABLE invoices (id integer)")
    assert "belongs to something else" in empty.refusals(["restore", backup, "--replace"])[0]


@pytest.mark.skipif(bool(POSTGRESQL), reason="This is about SQLite's file.")
def test_sqlite_files_that_are_not_backups_are_refused(installation, backup, empty, tmp_path):
    with closing(sqlite3.connect(tmp_path / "notes")) as notes:
        notes.execute("CREATE TABLE notes (text)")
    foreign, own = installation.refusals(["restore", tmp_path / "notes", "--replace"], ["backup", installation.file])
    assert "not one of Pointproof's" in foreign
    assert "part of the installation" in own
    empty.file.write_text("Not a database. " * 1000)
    assert "The present database is damaged" in empty.refusals(["restore", backup, "--replace"])[0]


@on_postgresql
def test_a_dump_that_breaks_off_is_not_kept_and_its_command_line_has_no_password(installation, tmp_path):
    url = urlsplit(installation.url)
    password = url.password or "hunter2"
    url = url._replace(netloc=f"{url.username}:{password}@{url.netloc.rpartition('@')[2]}")
    tool, file = tmp_path / "bin" / "pg_dump", tmp_path / "backup"
    tool.parent.mkdir()
    tool.write_text(f'#!/bin/sh\n{shutil.which("pg_dump")} "$@"\necho "$@" "password=$PGPASSWORD" >&2\nexit 1\n')
    tool.chmod(0o700)
    file.write_text("Yesterday's")

    [said] = installation.using(DATABASE_URL=url.geturl(), PATH=str(tool.parent)).refusals(["backup", file])

    arguments, _, variable = said.strip().rpartition(" password=")
    assert (variable, password in arguments) == (password, False)
    assert file.read_text() == "Yesterday's"
    assert sorted(os.listdir(tmp_path)) == ["backup", "bin"]


@on_postgresql
def test_a_bundle_moves_an_installation_to_sqlite_and_back(installation, server, trip, empty, tmp_path):
    decide(trip, server)
    ids = ("content_version", "url", "id", "contradiction")
    expected, bundle = answers(server, trip, without=ids), tmp_path / "bundle.json"
    assert {price_in(each) for each in expected} >= {RIVAL_PRICE, BLOCKED}
    installation.run(["export_content", bundle])
    exported = bundle.read_text()

    with installed(tmp_path / "sqlite", postgresql="") as sqlite:
        for target in (sqlite, empty):
            target.run(["migrate"], ["import_content", bundle], ["export_content", bundle])
            with target.serving() as moved:
                assert answers(moved, trip, without=ids) == expected
            assert bundle.read_text() == exported
