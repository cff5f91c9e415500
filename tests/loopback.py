"""Scripted web servers on 127.0.0.1, for the `loopback` fixture."""

import threading
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    method: str
    path: str
    headers: Message
    body: bytes


@dataclass
class Page:
    """One reply. With an ETag or Last-Modified header, it answers a matching conditional request with 304."""

    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)

    def __call__(self, handler):
        body = self.body.encode() if isinstance(self.body, str) else self.body
        conditions = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
        current = any(self.headers.get(name, 0) == handler.headers[asked] for name, asked in conditions.items())
        handler.send_response(304 if current else self.status)
        usual = {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body)}
        for name, value in (usual | self.headers).items():
            handler.send_header(name, str(value))
        handler.end_headers()
        handler.wfile.write(b"" if current else body)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.server.requests.append(Request(self.command, self.path, self.headers, body))
        script = self.server.scripts.get(self.path) or [Page("Not found", 404)]
        with suppress(OSError):  # The client may have hung up.
            (script.pop(0) if len(script) > 1 else script[0])(self)

    do_POST = do_GET

    def log_message(self, *args):
        pass


class Site(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.requests, self.scripts, self.closing = [], {}, threading.Event()
        self.host = f"127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def url(self, path="/"):
        return f"http://{self.host}{path}"

    def script(self, path, *replies):
        """Give these replies in turn, and then the last for ever. Each is a Page or a function of the handler."""
        self.scripts[path] = list(replies)
        return self.url(path)

    def serve(self, path, body="", status=200, headers=None):
        return self.script(path, Page(body, status, headers or {}))

    def hang(self, path):
        return self.script(path, lambda handler: self.closing.wait(60))

    def drop(self, path):
        """Read the request, and hang up without a reply."""
        return self.script(path, lambda handler: None)

    def seen(self, path):
        return [request for request in self.requests if request.path == path]

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()
