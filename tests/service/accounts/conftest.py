import pytest
from fastapi.testclient import TestClient

from service.accounts.gate import Gate
from service.settings import Settings
from tests.service.people import Person


@pytest.fixture
def stranger(client):
    return Person(client)


@pytest.fixture
def configure(client, database_url):
    def configure(**settings):
        state = client.app.state
        state.settings = Settings(database_url=database_url, **settings)
        state.gate = Gate(state.database, state.settings, state.clock)

    return configure


@pytest.fixture
def at(client):
    """A new device, which the application sees at this address. Nothing is sent anywhere."""
    return lambda address: Person(TestClient(client.app, client=(address, 1)))
