import os
import runpy
import subprocess
import sys
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from config.settings import security
from tests.api import api
from tests.factories import ProgramFactory, UserFactory

PUBLIC = "https://points.example.com"


@pytest.fixture
def configure(monkeypatch, settings):
    """Apply the security settings as they would be with these environment variables."""

    def configure(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"POINTPROOF_{name}", value)
        for name, value in runpy.run_path(security.__file__).items():
            if name.isupper() and name != "POINTPROOF_ANONYMOUS_RATE":
                setattr(settings, name, value)

    return configure


def log_in(client, password, **meta):
    form = {"username": "erin", "password": password, "next": "/admin/"}
    return client.post("/admin/login/", form, **meta).status_code


@pytest.mark.processes
def test_the_deployment_check_is_clean_behind_a_tls_proxy(tmp_path):
    environment = os.environ | {"POINTPROOF_URL": PUBLIC, "POINTPROOF_HOME": str(tmp_path)}
    command = [sys.executable, "manage.py", "check", "--deploy", "--settings", "config.settings"]
    checked = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert checked.stdout + checked.stderr == "System check identified no issues (0 silenced).\n"


@pytest.mark.django_db
def test_behind_a_tls_proxy_links_and_cookies_are_secure_and_health_stays_plain(configure):
    configure(URL=f"{PUBLIC}/")
    ProgramFactory.create_batch(2)
    proxied = api(HTTP_HOST="points.example.com", HTTP_X_FORWARDED_PROTO="https")
    listed = proxied.get("programs/?limit=1")
    assert listed.json()["next"].startswith(f"{PUBLIC}/api/v1/programs/?")
    assert listed["Strict-Transport-Security"].startswith("max-age=2592000")
    assert proxied.get("/admin/login/").cookies["csrftoken"]["secure"]

    direct = api(HTTP_HOST="127.0.0.1")
    assert direct.get("programs/")["Location"] == f"{PUBLIC}/api/v1/programs/"
    assert direct.get("health/").status_code == 200


@pytest.mark.parametrize(
    ("name", "value"),
    [("URL", "points.example.com"), ("URL", f"{PUBLIC}/points"), ("PUBLIC", "nope"), ("ANONYMOUS_RATE", "60/min")],
)
def test_a_mistyped_setting_stops_the_start(configure, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"POINTPROOF_{name}"):
        configure(**{name: value})


@pytest.mark.django_db
def test_the_environment_closes_anonymous_access(configure):
    configure(PUBLIC="False")
    assert api(HTTP_HOST="localhost").get("programs/").status_code == 401


@pytest.mark.django_db
def test_five_wrong_passwords_lock_that_address_out_for_a_while(client):
    UserFactory(username="erin", role="editor")
    guesses = [log_in(client, "guess", HTTP_X_FORWARDED_FOR=f"192.0.2.{n}") for n in range(5)]
    assert guesses == [200, 200, 200, 200, 429]
    assert log_in(client, "correct horse") == 429
    assert log_in(type(client)(), "correct horse", REMOTE_ADDR="192.0.2.1") == 302

    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert log_in(client, "correct horse") == 302


@pytest.mark.django_db
@pytest.mark.parametrize(
    "odd", [{"username": "e" * 300}, {"username": "\0"}, {"next": "\0"}], ids=["long", "nul", "next"]
)
def test_an_odd_login_is_only_a_failed_one(client, odd):
    assert client.post("/admin/login/", {"username": "erin", "password": "guess"} | odd).status_code == 200
