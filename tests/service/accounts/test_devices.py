import pytest

from service.accounts.devices import name_from
from tests.service.people import PASSWORD, Person

WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0"


@pytest.mark.parametrize(
    ("user_agent", "name"),
    [
        (f"Mozilla/5.0 (Windows NT 10.0) {WEBKIT} Safari/537.36 Edg/120.0", "Edge on Windows"),
        (f"Mozilla/5.0 (Linux; Android 10; K) {WEBKIT} Mobile Safari/537.36", "Chrome on Android"),
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 17_1 like Mac OS X) Safari/604.1", "Safari on iPhone"),
        ("curl/8.5.0", "curl"),
        ("", "Unknown device"),
    ],
)
def test_a_device_gets_a_readable_name(user_agent, name):
    assert name_from(user_agent) == name


def test_devices_are_listed_and_revoked(learner, client):
    details = {"email": "ada@example.com", "password": PASSWORD, "device_name": "Tablet"}
    tablet = Person(client, Person(client).post("/tokens", details)["access_token"])
    this, other = learner.list("/me/devices")
    assert (this["current"], other["current"], other["name"]) == (True, False, "Tablet")
    learner.delete(f"/me/devices/{other['id']}")
    tablet.get("/me", expect=401)
    assert learner.list("/me/devices") == [this]


def test_a_token_lasts_while_it_is_used_and_use_is_written_daily(learner, client, clock, configure):
    configure(token_idle_days=1)
    idle = Person.sign_in(client, "ada@example.com")
    written = set()
    for _ in range(6):
        clock.advance(hours=13)
        written.add(learner.list("/me/devices")[0]["last_used_at"][5:13])
    assert written == {"03-01T12", "03-02T14", "03-03T16", "03-04T18"}
    idle.get("/me", expect=401)
    assert len(learner.list("/me/devices")) == 1
