import re
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth.models import Permission
from django.core import serializers
from django.core.management import CommandError, call_command
from django.utils import timezone

from config.models import Token
from tests.api import api
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db


def run(*arguments):
    call_command(*arguments, stdout=(printed := StringIO()), stderr=StringIO())
    return printed.getvalue().strip()


def status(secret, scheme="Bearer"):
    return api().get("programs/", headers={"Authorization": f"{scheme} {secret}"}).status_code


def test_a_token_is_printed_alone_and_stored_only_as_a_hash():
    secret = run("create_token", "site", "--role", "editor")
    assert (status(secret), status(secret, "bearer")) == (200, 200)
    assert secret[11:] not in serializers.serialize("json", Token.objects.all()) + run("list_tokens")
    assert status(Token.objects.get().digest) == 401


@pytest.mark.parametrize(("scheme", "secret"), [("Bearer", ""), ("Bearer", "pp_\xff"), ("Basic", "dTpw"), ("", "x")])
def test_a_bad_token_is_not_taken_for_no_token(scheme, secret):
    assert status(secret, scheme) == 401


def test_a_name_can_be_used_again_and_revoked_by_id_or_all_together():
    secrets = [run("create_token", name) for name in ("site", "site", "site", "other")]
    run("revoke_token", "--id", str(Token.objects.earliest("pk").pk))
    assert list(map(status, secrets)) == [401, 200, 200, 200]
    assert run("revoke_token", "site") == "Revoked 2 tokens."
    assert list(map(status, secrets)) == [401, 401, 401, 200]
    assert re.findall("revoked|active", run("list_tokens")) == ["revoked"] * 3 + ["active"]


def test_a_token_expires(monkeypatch):
    secret = run("create_token", "site", "--days", "2")
    assert status(secret) == 200
    later = timezone.now() + timedelta(days=2)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert status(secret) == 401
    assert "expired" in run("list_tokens")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["create_token", " "], "name"),
        (["create_token", "site", "--role", "root"], "role"),
        (["create_token", "site", "--days", "0"], "days"),
        (["revoke_token", "nobody"], "no such token"),
    ],
)
def test_commands_say_what_is_wrong(arguments, said):
    with pytest.raises(CommandError, match=said):
        run(*arguments)
    assert not Token.objects.exists()


def test_the_admin_shows_a_token_once_then_expires_or_revokes_it(admin_client):
    shown = admin_client.post("/admin/config/token/add/", {"name": "site", "role": "reader"})
    [secret] = re.findall("pp_[0-9a-f]{64}", shown.text)
    assert "no-store" in shown["Cache-Control"]
    assert status(secret) == 200

    token = Token.objects.get()
    page = f"/admin/config/token/{token.pk}/change/"
    assert secret not in admin_client.get(page).text + admin_client.get("/admin/config/token/").text
    admin_client.post(page, {"expires_at_0": "2020-01-01", "expires_at_1": "00:00", "role": "reviewer"})
    assert (status(secret), Token.objects.get().role) == (401, "reader")

    admin_client.post("/admin/config/token/", {"action": "revoke", "_selected_action": token.pk})
    admin_client.post(page, {})
    assert (status(secret), Token.objects.get().expires_at) == (401, None)


def test_nobody_makes_a_token_above_their_own_role(client):
    editor = UserFactory(role="editor")
    editor.user_permissions.add(Permission.objects.get(codename="add_token"))
    client.force_login(editor)
    for role in ("reviewer", "editor"):
        client.post("/admin/config/token/add/", {"name": "mine", "role": role})
    assert Token.objects.get().role == "editor"
