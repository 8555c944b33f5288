"""Each test runs twice, on a real and freshly migrated SQLite and Postgres database."""

import shutil
from contextlib import closing
from random import Random

import pytest
from argon2 import PasswordHasher, profiles
from fastapi.testclient import TestClient

from service import startup
from service.accounts import passwords, registry
from service.accounts.models import SignUp
from service.app import connect, create_app
from service.database import Database
from service.settings import Settings
from tests.postgres import new_database
from tests.service.people import PASSWORD, Clock, Person


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "_hasher", PasswordHasher.from_parameters(profiles.CHEAPEST))


@pytest.fixture(scope="session")
def prepared_sqlite(tmp_path_factory):
    return prepared(f"sqlite:///{tmp_path_factory.mktemp('prepared')}/test.db")


@pytest.fixture(scope="session")
def prepared_postgres(postgres_server):
    return prepared(new_database(postgres_server))


def prepared(url):
    with closing(Database(url)) as database:
        startup.prepare(database, Clock().now)
    return database.url.database


@pytest.fixture(params=["sqlite", "postgres"])
def backend(request):
    return request.param


@pytest.fixture
def empty_database_url(backend, request, tmp_path):
    if backend == "sqlite":
        return f"sqlite:///{tmp_path}/empty.db"
    return new_database(request.getfixturevalue("postgres_server"))


@pytest.fixture
def database_url(backend, request, tmp_path):
    """A copy of a migrated and seeded database, which is quicker than preparing another."""
    original = request.getfixturevalue(f"prepared_{backend}")
    if backend == "sqlite":
        return f"sqlite:///{shutil.copy(original, tmp_path)}"
    return new_database(request.getfixturevalue("postgres_server"), template=original)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as database:
        yield database


@pytest.fixture(scope="session")
def app(prepared_sqlite):
    """Building the routes takes longer than most tests, so they share them."""
    return create_app(Settings(database_url=f"sqlite:///{prepared_sqlite}"))


@pytest.fixture
def client(app, database, database_url, clock):
    # Some tests skip most of a year with one token.
    connect(app, Settings(database_url=database_url, token_idle_days=400), clock, Random(0))
    with TestClient(app) as client:
        yield client


@pytest.fixture
def learner(client):
    return Person.sign_up(client, "ada@example.com")


@pytest.fixture
def admin(client, database, clock):
    details = SignUp(email="admin@example.com", password=PASSWORD)
    registry.sign_up(database, details, "admin", clock.now)
    return Person.sign_in(client, details.email)
