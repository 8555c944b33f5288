from contextlib import ExitStack

import pytest

from tests.durability import sizes
from tests.durability.course import running_course
from tests.postgres import new_database, own_postgres, required_programs, running_pgbouncer


def pytest_configure(config):
    config.addinivalue_line("markers", "only_on(*backends, at_full_size): where a test runs")


def pytest_collection_modifyitems(items):
    """Parametrising each test by itself would start its servers afresh."""

    def applies(test):
        mark = test.get_closest_marker("only_on")
        if not mark:
            return True
        extra = mark.kwargs.get("at_full_size") if sizes.FULL else None
        return test.callspec.params["backend"] in (*mark.args, extra)

    items[:] = filter(applies, items)


@pytest.fixture(scope="session")
def postgres():
    """Not the one that other tests share, since these stop it."""
    with own_postgres(required_programs(), "" if sizes.FULL else "-c fsync=off") as postgres:
        yield postgres


@pytest.fixture(scope="module", params=["sqlite", "postgres", "pgbouncer"])
def backend(request):
    return request.param


@pytest.fixture(scope="module")
def course(backend, request, tmp_path_factory):
    """Two servers that were started together on an empty database."""
    folder = tmp_path_factory.mktemp(backend)
    with ExitStack() as stack:
        url = f"sqlite:///{folder}/course.db"
        if backend != "sqlite":
            url = new_database(request.getfixturevalue("postgres").url)
        if backend == "pgbouncer":
            url = stack.enter_context(running_pgbouncer(url))
        yield stack.enter_context(running_course(folder, url, servers=2))
