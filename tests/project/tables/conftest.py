import pytest


@pytest.fixture(autouse=True)
def _committing_database():
    """Tables need none."""
