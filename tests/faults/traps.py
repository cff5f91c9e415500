"""Faults made from outside the product: in the database, or between it and the server."""

import os
import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from tests.processes import wait_until

_SPILL = 8_000_000
"""Bytes. More than SQLite's page cache holds, so they reach the log on disk while still uncommitted."""


@contextmanager
def stalling(installation):
    """Hold a content transaction at its last write. Yields a test of whether one is being held there."""
    with installation.connect() as database:
        yield from (_stall_postgresql if installation.url else _stall_sqlite)(database, installation)


def _stall_postgresql(database, installation):
    database.execute("SELECT pg_advisory_lock(1)")
    database.execute("""
        CREATE FUNCTION stall() RETURNS trigger AS $$ BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END $$
            LANGUAGE plpgsql;
        CREATE TRIGGER stall AFTER UPDATE OF recorded ON awards_contentstate FOR EACH ROW EXECUTE FUNCTION stall()
    """)
    waiting = """SELECT 1 FROM pg_stat_activity
        WHERE datname = current_database() AND wait_event = 'advisory' AND backend_xid IS NOT NULL"""
    try:
        yield lambda: database.execute(waiting).fetchone()
    finally:
        database.execute("SELECT pg_advisory_unlock(1)")
        database.execute("DROP FUNCTION stall CASCADE")


def _stall_sqlite(database, installation):
    database.executescript(f"""
        CREATE TABLE ballast (weight);
        CREATE TRIGGER stall AFTER UPDATE OF recorded ON awards_contentstate BEGIN
            INSERT INTO ballast VALUES (zeroblob({_SPILL}));
            SELECT count(*) FROM (WITH RECURSIVE endless(n) AS (SELECT 1 UNION ALL SELECT n FROM endless)
                SELECT n FROM endless);
        END
    """)
    _empty_the_log(database)
    try:
        yield lambda: os.path.getsize(f"{installation.file}-wal") > _SPILL / 2
    finally:
        database.executescript("DROP TRIGGER stall; DROP TABLE ballast")


def _empty_the_log(database):
    wait_until(lambda: database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] == 0, "the log is empty")


@contextmanager
def interruptible(installation):
    """Yields the installation to start processes from, and a context manager inside which its database is away."""
    if not installation.url:
        yield installation, lambda: _unreadable(installation)
        return
    url = urlsplit(installation.url)
    with Relay((url.hostname, url.port or 5432)) as relay:
        threading.Thread(target=relay.serve_forever, args=[0.05], daemon=True).start()
        netloc = f"{url.netloc.rpartition('@')[0]}@127.0.0.1:{relay.server_address[1]}".removeprefix("@")
        try:
            yield installation.using(DATABASE_URL=url._replace(netloc=netloc).geturl()), relay.cut
        finally:
            relay.shutdown()


@contextmanager
def _unreadable(installation):
    # The file is closed last, as closing it drops the connection's locks too.
    with installation.file.open("r+b", buffering=0) as file, installation.connect() as database:
        _empty_the_log(database)
        [start] = database.execute("PRAGMA page_size").fetchone()
        rest = file.read()[start:]

        def overwrite(pages):
            os.pwrite(file.fileno(), pages, start)
            # A commit, which needs only the first page, makes other connections drop the pages that they remember.
            database.executescript("PRAGMA user_version = 1; PRAGMA user_version = 0")

        try:
            overwrite(b"?" * len(rest))
            yield
        finally:
            overwrite(rest)


class Relay(socketserver.ThreadingTCPServer):
    """Passes connections on to the tests' PostgreSQL, which must itself stay up."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self.target, self.passing, self.clients = target, True, []

    def finish_request(self, client, address):
        self.clients.append(client)
        if not self.passing:
            return
        with suppress(OSError), socket.create_connection(self.target) as database:
            other = {client: database, database: client}
            while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
                other[ready].sendall(data)

    @contextmanager
    def cut(self):
        self.passing = False
        for client in self.clients:
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)
        try:
            yield
        finally:
            self.passing = True
