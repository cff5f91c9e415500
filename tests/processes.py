"""Real installations, driven from outside, on the kind of database that DATABASE_URL selects."""

import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
import psycopg

ROOT = Path(__file__).parents[1]
PATIENCE = 120
"""Seconds. Only a failing test waits so long."""

_url = os.environ.get("DATABASE_URL", "")
POSTGRESQL = _url if _url.startswith("postgres") else ""

_IN_TURN = """
import contextlib, io, json, sys
from config.cli import main

for arguments in json.load(sys.stdin):
    sys.argv, status = ["pointproof", *arguments], 0
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()) as err:
        try:
            main()
        except SystemExit as ended:
            status = ended.code
    print(json.dumps([arguments, status, out.getvalue(), err.getvalue()]))
"""


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"Gave up waiting until {what}."
        time.sleep(0.02)


@dataclass
class Process:
    popen: subprocess.Popen
    output: Path

    @property
    def log(self):
        return self.output.read_text()

    def kill(self):
        """kill -9, for it and all that it started."""
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.wait()


@dataclass
class Server(Process):
    api: httpx.Client
    """Its paths start at /api/v1/. Each request has a new connection, so any worker may answer it."""

    def get(self, path, **query):
        return self.call("GET", path, params=query or None)

    def post(self, path, body):
        return self.call("POST", path, json=body)

    def call(self, method, path, **options):
        reply = self.api.request(method, path, **options)
        assert reply.is_success, f"{method} {path}: {reply.status_code} {reply.text}\n{self.log[-3000:]}"
        return reply.json()

    def every(self, path, **query):
        page = self.get(path, **query)
        return page["results"] + (self.every(page["next"]) if page["next"] else [])


@dataclass(frozen=True)
class Installation:
    home: Path
    environment: dict
    token: str = ""
    """A reviewer's."""

    @property
    def url(self):
        """Empty on SQLite."""
        return self.environment["DATABASE_URL"]

    @property
    def file(self):
        return self.home / "pointproof.sqlite3"

    def using(self, **environment):
        return replace(self, environment=self.environment | environment)

    def attempt(self, *commands):
        """Run commands, each a list of arguments, and return a CompletedProcess for each.

        They share one new process, since starting it takes longer than most of them do.
        """
        given = json.dumps([list(map(str, command)) for command in commands])
        options = {"input": given, "capture_output": True, "text": True, "timeout": PATIENCE}
        done = subprocess.run([sys.executable, "-c", _IN_TURN], env=self.environment, cwd=self.home, **options)
        assert done.returncode == 0, done.stderr
        return [subprocess.CompletedProcess(*json.loads(line)) for line in done.stdout.splitlines()]

    def run(self, *commands):
        """The same, but all must succeed. Return what the last one printed."""
        results = self.attempt(*commands)
        assert not any(done.returncode for done in results), results
        return results[-1].stdout

    def refusals(self, *commands):
        """The same, but each must fail with one line. Return the lines."""
        results = self.attempt(*commands)
        assert all((done.returncode, done.stderr.count("\n")) == (1, 1) for done in results), results
        return [done.stderr for done in results]

    def with_demo(self):
        """Migrated, with the demo's content, a superuser and a token."""
        user = ["createsuperuser", "--noinput", "--username", "admin", "--email", "admin@example.com"]
        printed = self.run(["migrate"], ["loaddata", "demo"], user, ["create_token", "tests", "--role", "reviewer"])
        return replace(self, token=printed.split()[-1])

    @contextmanager
    def running(self, *arguments):
        """Start one command in a process group of its own, which is killed at the end."""
        command = [sys.executable, ROOT / "manage.py", *map(str, arguments)]
        output = self.home / f"{uuid4().hex}.log"
        with output.open("w") as log:
            options = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log, "start_new_session": True}
            process = Process(subprocess.Popen(command, env=self.environment, cwd=self.home, **options), output)
        try:
            yield process
        finally:
            if process.popen.poll() is None:
                process.kill()

    @contextmanager
    def serving(self, workers=1):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        client = httpx.Client(
            base_url=f"http://127.0.0.1:{port}/api/v1/",
            headers={"Authorization": f"Bearer {self.token}"} if self.token else {},
            limits=httpx.Limits(max_keepalive_connections=0),
            timeout=PATIENCE,
            trust_env=False,
        )

        def answers():
            assert process.popen.poll() is None, process.log
            with suppress(httpx.TransportError):
                return client.get("health/").is_success

        with client, self.running("serve", "--port", port, "--workers", workers) as process:
            wait_until(answers, "the server answers")
            yield Server(process.popen, process.output, client)

    def connect(self):
        """A connection of the test's own, which commits each statement."""
        if self.url:
            return closing(psycopg.connect(self.url, autocommit=True))
        return closing(sqlite3.connect(self.file, timeout=PATIENCE, isolation_level=None))

    def rows(self):
        with self.connect() as database:
            return all_rows(database)


def all_rows(database):
    """Everything stored, by table, from a sqlite3 or psycopg connection."""
    listing = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    if isinstance(database, sqlite3.Connection):
        # The search index is read through its table, as the layout of its shadow tables may vary.
        listing = "SELECT name FROM pragma_table_list WHERE type IN ('table', 'virtual') AND name NOT LIKE 'sqlite%'"
    tables = [name for (name,) in database.execute(listing).fetchall()]
    return {table: sorted(map(repr, database.execute(f'SELECT * FROM "{table}"').fetchall())) for table in tables}


@contextmanager
def installed(home, *, postgresql=POSTGRESQL):
    """An installation that has not been migrated. On PostgreSQL it gets a database of its own."""
    home.mkdir(exist_ok=True)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("POINTPROOF_")}
    environment |= {"POINTPROOF_HOME": str(home), "DJANGO_SETTINGS_MODULE": "config.settings", "DATABASE_URL": ""}
    environment["PYTHONPATH"] = str(ROOT)
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Compiling Django would be most of each start.
    if not postgresql:
        yield Installation(home, environment)
        return
    name = f"test_pointproof_{uuid4().hex}"
    with psycopg.connect(postgresql, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield Installation(home, environment | {"DATABASE_URL": urlsplit(postgresql)._replace(path=name).geturl()})
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
