"""Call the API as a client with a role would."""

import socket

from django.test import Client

from config import tokens


class ApiClient(Client):
    """Paths are relative to /api/v1/, and bodies are JSON unless a content type is given."""

    def generic(self, method, path, *args, **kwargs):
        return super().generic(method, path if path.startswith(("/", "http")) else f"/api/v1/{path}", *args, **kwargs)

    def post(self, path, data=None, content_type="application/json", **kwargs):
        return super().post(path, data, content_type, **kwargs)

    def put(self, path, data="", content_type="application/json", **kwargs):
        return super().put(path, data, content_type, **kwargs)

    def patch(self, path, data="", content_type="application/json", **kwargs):
        return super().patch(path, data, content_type, **kwargs)


def api(role="anonymous", **defaults):
    """`api("editor").post("programs/", {...})`. History calls that client "editor (token)"."""
    headers = {} if role == "anonymous" else {"Authorization": f"Bearer {tokens.issue(name=role, role=role)[1]}"}
    return ApiClient(headers=headers, enforce_csrf_checks=True, **defaults)


def fields_at_fault(response):
    assert response.status_code == 400, response.content
    return [fault["field"] for fault in response.json()["faults"]]


def cut_the_network(monkeypatch):
    """For tests that call routes blindly, since some routes fetch the addresses that they are given."""

    def unreachable(*args, **kwargs):
        raise socket.gaierror("This test has no network.")

    monkeypatch.setattr(socket, "getaddrinfo", unreachable)
    monkeypatch.setattr(socket.socket, "connect", unreachable)
