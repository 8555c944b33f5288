"""Each test runs twice, on a real and freshly migrated SQLite and Postgres database."""

from random import Random

import pytest
from argon2 import PasswordHasher, profiles
from fastapi.testclient import TestClient

from service import startup
from service.accounts import passwords, registry
from service.accounts.models import SignUp
from service.app import create_app
from service.database import Database
from service.settings import Settings
from tests.postgres import new_database
from tests.service.people import PASSWORD, Clock, Person


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "_hasher", PasswordHasher.from_parameters(profiles.CHEAPEST))


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty database."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/test.db"
    return new_database(request.getfixturevalue("postgres_server"))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def database(database_url, clock):
    database = Database(database_url)
    startup.prepare(database, clock.now)
    yield database
    database.close()


@pytest.fixture
def client(database, database_url, clock):
    with TestClient(create_app(Settings(database_url=database_url), clock, Random(0))) as client:
        yield client


@pytest.fixture
def learner(client):
    return Person.sign_up(client, "ada@example.com")


@pytest.fixture
def admin(client, database, clock):
    details = SignUp(email="admin@example.com", password=PASSWORD)
    registry.sign_up(database, details, "admin", clock.now)
    return Person.sign_in(client, details.email)
