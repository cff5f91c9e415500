"""Whatever goes wrong under /api/, the reply has the one format."""

import pytest
from django.db import connection

from awards.api.bodies import MAX_DEPTH
from awards.models import Program
from tests.api import api, fields_at_fault
from tests.factories import EntryFactory, TransferFactory

pytestmark = pytest.mark.django_db

BOTH_KINDS_OF_VIEW = pytest.mark.parametrize("path", ["programs/", "solve/"])


def error(response):
    body = response.json()
    assert list(body) == ["code", "message", "faults"]
    assert int(response.get("Content-Length", len(response.content))) == len(response.content)
    return response.status_code, body["code"]


@pytest.mark.parametrize("path", ["nothing/", "/api/v2/solve/", "programs/nothing/", "programs/%00/", "decisions/9/"])
def test_not_found(path):
    assert error(api().get(path)) == (404, "not_found")


@pytest.mark.parametrize("path", ["programs/", "solve/", "health/", "schema/", "docs/"])
def test_a_wrong_method_says_which_are_allowed(path):
    refused = api().delete(path)
    assert error(refused) == (405, "method_not_allowed")
    assert "GET" in refused["Allow"]


def test_a_missing_token_is_401_and_a_weak_one_403():
    missing = api().post("programs/", {})
    assert (error(missing), missing["WWW-Authenticate"]) == ((401, "unauthorized"), "Bearer")
    assert error(api("reader").post("programs/", {})) == (403, "forbidden")


@BOTH_KINDS_OF_VIEW
@pytest.mark.parametrize(
    ("body", "said"),
    [
        (b'{"slug": ', "line 1 column 10"),
        (b"\xff\xfe{}", "utf-8"),
        (b"[]", "must be a JSON object"),
        (b'{"a": NaN}', "number"),
        (b'{"a": 1e99999999999999999999}', "number"),
        (b'{"a": %s}' % (b"9" * 5000), "number"),
        (b'{"a": 1, "a": 2}', "more than once"),
        (b'{"a": %s%s}' % (b"[" * MAX_DEPTH, b"]" * MAX_DEPTH), "nested"),
        (b"[" * 1_000_000, "nested"),
        (b'{"\\ud800": "\\u0000"}', "field"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_body_is_a_400_that_says_why(path, body, said):
    refused = api("editor").post(path, body)
    assert error(refused) == (400, "invalid")
    assert said in refused.text


def test_nesting_up_to_the_limit_is_read():
    body = b'{"slug": "a", "name": %s%s, "x": []}' % (b"[" * (MAX_DEPTH - 1), b"]" * (MAX_DEPTH - 1))
    assert fields_at_fault(api("editor").post("programs/", body)) == ["name", "x"]


@pytest.mark.parametrize("content_type", ["application/x-www-form-urlencoded", "text/plain", "application/json"])
def test_json_is_read_whatever_it_is_called_and_with_a_byte_order_mark(content_type):
    api("editor").post("programs/", '\ufeff{"slug": "air", "name": "Aéro"}'.encode(), content_type)
    assert Program.objects.get().name == "Aéro"


@BOTH_KINDS_OF_VIEW
def test_a_large_body_is_refused(path):
    assert error(api("editor").post(path, {"name": "x" * 2_500_000})) == (413, "too_large")


def test_a_huge_upload_is_refused_unread_on_any_route():
    assert error(api().post("programs/", {}, CONTENT_LENGTH="100000001")) == (413, "too_large")
    assert api().post("/admin/login/", {}, CONTENT_LENGTH="100000001").status_code == 413


def test_a_chunked_body_is_not_taken_for_an_empty_one():
    refused = api("editor").generic("PATCH", "programs/air/", HTTP_TRANSFER_ENCODING="chunked")
    assert error(refused) == (411, "length_required")


def test_a_foreign_host_is_refused():
    assert error(api().get("programs/", HTTP_HOST="elsewhere.example")) == (400, "invalid")


def test_a_missing_slash_redirects_without_losing_the_body():
    moved = api().post("solve", {})
    assert (moved.status_code, moved["Location"]) == (308, "/api/v1/solve/")


def test_a_crash_tells_nothing_of_its_cause(monkeypatch):
    monkeypatch.setattr("awards.api.documents.visible", lambda *args: {}["secret"])
    failed = api(raise_request_exception=False).get("programs/")
    assert error(failed) == (500, "server_error")
    assert "secret" not in failed.text


@pytest.mark.django_db(transaction=True)
def test_with_the_database_away_there_is_a_503_and_no_price_until_it_is_back(monkeypatch, admin_client):
    TransferFactory()
    EntryFactory()
    clients, solve = [api(), api("reader")], "solve/?origin=SFO&destination=NRT&cabin=business&currencies=bank"
    assert clients[0].get(solve).json()["status"] == "COMPUTED"

    with monkeypatch.context() as away:
        away.setitem(connection.settings_dict, "NAME", "/gone/missing")
        connection.close()
        for client in clients:
            for path in (solve, "health/", "programs/", "contradictions/"):
                assert error(refused := client.get(path)) == (503, "unavailable")
                assert refused["Retry-After"]
        assert admin_client.get("/admin/").status_code == 503

    assert [client.get(solve).json()["status"] for client in clients] == ["COMPUTED"] * 2
