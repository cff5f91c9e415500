import pytest

from tests.decisions.solver.conflicts.claims import World


@pytest.fixture
def world():
    return World()
