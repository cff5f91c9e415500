from datetime import datetime, timedelta
from functools import partial

import pytest
from django.utils import timezone

from tests.decisions.notifications.helpers import Receiver, priced_world


@pytest.fixture
def receiver(loopback):
    """Call it with a tier to register a receiver, in a world that has one price."""
    priced_world()
    return partial(Receiver, loopback())


@pytest.fixture
def wait(monkeypatch):
    """Call it to move Django's clock on by so many seconds."""
    passed = []

    class Later(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + timedelta(seconds=sum(passed))

    monkeypatch.setattr(timezone, "datetime", Later)
    return passed.append
