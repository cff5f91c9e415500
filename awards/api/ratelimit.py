"""Count each caller's requests in a file that all of a server's workers share.

The file is a database of its own, so counting neither waits for a writer of content nor looks like one.
"""

import math
import sqlite3
import threading
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from awards.api.errors import RateLimited

_COUNT = """
    INSERT INTO windows (key, ends, used) VALUES (:key, :now + :seconds, :cost)
    ON CONFLICT (key) DO UPDATE SET
        used = CASE WHEN ends > :now THEN used + :cost ELSE :cost END,
        ends = CASE WHEN ends > :now THEN ends ELSE :now + :seconds END
    RETURNING ends, used
"""

_thread = threading.local()


def spend(key: str, limit: int, *, cost: int = 1, seconds: int = 60) -> None:
    """Count `cost` requests, and raise RateLimited once `key` is past `limit` in its window. A limit of 0 is none."""
    if not limit:
        return
    now, counts = time.time(), _counts(settings.POINTPROOF_HOME)
    [(ends, used)] = counts.execute(_COUNT, {"key": key, "now": now, "seconds": seconds, "cost": cost}).fetchall()
    if used == cost:  # A window began, which is a good time to forget those that ended.
        counts.execute("DELETE FROM windows WHERE ends < ?", [now])
    if used > limit:
        raise RateLimited(math.ceil(ends - now))


def _counts(home: Path) -> sqlite3.Connection:
    if getattr(_thread, "home", None) != home:
        counts = sqlite3.connect(home / "rate-limits.sqlite3", isolation_level=None, timeout=10)
        with suppress(sqlite3.OperationalError):  # It fails, without waiting, if another worker is doing the same.
            counts.execute("PRAGMA journal_mode = WAL")
        counts.executescript("""
            PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS windows (key TEXT PRIMARY KEY, ends REAL, used INTEGER) WITHOUT ROWID;
            CREATE INDEX IF NOT EXISTS windows_by_end ON windows (ends);
        """)
        _thread.counts, _thread.home = counts, home
    return _thread.counts
