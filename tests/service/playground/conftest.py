import pytest


@pytest.fixture
def backend():
    """The playground stores nothing, so one kind of database is enough."""
    return "sqlite"
