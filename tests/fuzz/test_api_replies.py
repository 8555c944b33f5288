from tests.fuzz.api import fuzz
from tests.postgres import new_database


def test_generated_requests_get_replies_that_fit_the_schema(postgres_server, tmp_path):
    """On Postgres, which refuses values that SQLite lets through."""
    options = ("--phases=fuzzing", "--max-examples=2", "--mode=positive")
    passed, statuses = fuzz(tmp_path, new_database(postgres_server), 0, *options)
    assert passed
    assert sum("200" in counts for counts in statuses.values()) > 20  # so it was signed in
