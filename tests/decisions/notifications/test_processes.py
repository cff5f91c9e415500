"""A real worker that is killed, and the very receiver that the manual prints."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.db import connection

from decisions.notifications import jobs, services
from decisions.notifications.models import Dispatch
from tests.decisions.notifications.helpers import TIERS, change, dispute, outcomes, priced_world, work
from tests.factories import REVIEWER

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.processes]

ROOT = Path(__file__).parents[3]


@contextmanager
def running(*arguments, **environment):
    command, environment = [sys.executable, *arguments], os.environ | environment
    with subprocess.Popen(command, env=environment, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def database_url():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


def test_a_worker_killed_between_sending_and_marking_loses_nothing(receiver, wait):
    sites = [receiver(tier, timeout_seconds=20) for tier in TIERS]
    for site in sites:
        site.faults = [site.apply_and_hang]
    dispute()
    change("rumour", points=1)
    environment = {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "DATABASE_URL": database_url(),
        "POINTPROOF_ALLOWED_PRIVATE_HOSTS": sites[0].site.host,
    }
    with running("manage.py", "worker", **environment) as process:
        deadline = time.monotonic() + 90
        while not all(site.applied for site in sites):
            assert process.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.05)
    caught = [site.subscriber.dispatches.earliest("pk") for site in sites]
    assert {(each.state, outcomes(each)[-1]) for each in caught} == {("DENIED_UNRESOLVED", "started")}
    work()
    assert [len(site.posts) for site in sites] == [1] * 4

    for _ in range(3):
        wait(jobs.LEASE.total_seconds())
        work()
    assert [outcomes(each) for each in caught] == [
        ["interrupted", "accepted"],
        ["absent", "interrupted", "present"],
        ["interrupted", "acknowledged"],
        ["interrupted"],
    ]
    assert [site.ids.count(each.message_id) for site, each in zip(sites, caught, strict=True)] == [2, 1, 2, 1]
    for site in sites:
        assert set(site.applied) == {each.message_id for each in site.subscriber.dispatches.all()}
    assert not Dispatch.objects.exclude(due_at=None).exists()


@pytest.mark.parametrize("tier", ["FULL", "RECONCILABLE"])
def test_the_receiver_in_the_manual_works(settings, wait, tier):
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/notifications.md").read_text(), re.DOTALL)
    priced_world()
    fields = {"slug": "site", "url": "http://127.0.0.1/", "tier": tier, "active": False}
    subscriber = services.create_subscriber(actor=REVIEWER, fields=fields)
    with running("-c", code, WEBHOOK_SECRET=subscriber.secret, PORT="0") as process:
        host = f"127.0.0.1:{process.stdout.readline().split()[-1]}"
        settings.POINTPROOF_ALLOWED_PRIVATE_HOSTS = [host]
        services.update_subscriber(actor=REVIEWER, slug="site", fields={"url": f"http://{host}/", "active": True})
        dispute()
        work()
        wait(31)
        work()
        assert Dispatch.objects.get().state == "ACCEPTED"

        services.rotate_secret(actor=REVIEWER, slug="site", overlap_hours=0)
        change("rumour", status="retired")
        work()
        assert Dispatch.objects.latest("pk").attempts.last().status == 401
        process.terminate()
        assert process.stdout.read().splitlines() == [
            "contradiction.opened Air SFO→NRT business",
            "content.published rumour",
        ]
