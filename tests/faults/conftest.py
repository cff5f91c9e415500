"""The fault tests share one installation and two servers. Each test writes about a program of its own."""

import pytest

from tests.faults.trips import Trip
from tests.processes import installed


@pytest.fixture(scope="session")
def installation(tmp_path_factory):
    with installed(tmp_path_factory.mktemp("installation")) as empty:
        yield empty.with_demo()


@pytest.fixture(scope="session")
def servers(installation):
    with installation.serving(workers=2) as first, installation.serving() as second:
        yield first, second


@pytest.fixture
def server(servers):
    return servers[0]


@pytest.fixture
def trip(server):
    return Trip().publish(server)


@pytest.fixture
def empty(tmp_path):
    with installed(tmp_path / "empty") as made:
        yield made
