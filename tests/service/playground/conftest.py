import pytest


@pytest.fixture
def database_url(tmp_path):
    """The playground stores nothing, so one kind of database is enough."""
    return f"sqlite:///{tmp_path}/test.db"
