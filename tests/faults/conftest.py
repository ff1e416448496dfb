import pytest

from tests.servers import Postgresql, Redis, running

pytest.register_assert_rewrite("tests.faults.faults", "tests.faults.rig")


@pytest.fixture(scope="session")
def postgresql():
    with running(Postgresql) as server:
        yield server


@pytest.fixture(scope="module")
def redis():
    with running(Redis) as server:
        yield server
