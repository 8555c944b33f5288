from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from service.accounts import admission, credentials, throttle
from service.accounts.models import NewLearner, SignIn
from service.accounts.throttle import Limit, Throttle, network_of
from service.errors import NotSignedIn
from service.tables import attempts
from tests.service.people import PASSWORD, Person

ADA, CAMPUS, HOME = "ada@example.com", "192.0.2.1", "198.51.100.1"


def sign_in(device, password=PASSWORD, email=ADA, expect=200, **more):
    return device.post("/tokens", {"email": email, "password": password, **more}, expect=expect)


def test_simultaneous_guesses_stop_at_the_limit_until_it_lapses(client, clock, database, configure):
    def guess(_=None):
        return client.post("/api/v1/tokens", json={"email": ADA, "password": "wrong"})

    with ThreadPoolExecutor(8) as threads:
        statuses = sorted(each.status_code for each in threads.map(guess, range(16)))
    assert statuses == [401] * 10 + [429] * 6
    assert guess().headers["Retry-After"] == "900"
    configure(rate_limits=False)
    assert guess().status_code == 401
    configure()
    clock.advance(minutes=15)
    assert guess().status_code == 401

    clock.advance(hours=2)
    Person.sign_up(client, "bob@example.com")
    with database.read() as db:
        assert db.scalar(select(func.min(attempts.c.expires_at))) > clock.now


def test_a_stranger_on_the_same_network_cannot_lock_out_a_known_device(learner, at):
    key, browser = sign_in(at(CAMPUS))["device_key"], at(CAMPUS)
    browser.post("/tokens/cookie", {"email": ADA, "password": PASSWORD})
    browser.delete("/tokens/current")
    eve = at(CAMPUS)
    eve.post("/accounts", {"email": "e@e", "password": PASSWORD})
    eves_key = sign_in(eve, email="e@e")["device_key"]
    for _ in range(10):
        sign_in(eve, "wrong", expect=401)
    sign_in(eve, expect=429, device_key=eves_key)
    sign_in(at(CAMPUS), device_key=key)
    browser.post("/tokens/cookie", {"email": ADA, "password": PASSWORD})
    sign_in(at(HOME))


def test_guesses_made_before_a_sign_up_do_not_hold_up_its_browser(at):
    for status in [401] * 10 + [429]:
        sign_in(at(CAMPUS), expect=status)
    Person.sign_up(at(CAMPUS).client, ADA).get("/me")


def test_guessing_from_many_networks_stops_only_new_places(learner, admin, at, monkeypatch):
    monkeypatch.setattr(throttle, "PASSWORDS_BY_ACCOUNT", Limit("guesses", 3, 60))
    sign_in(at(HOME))
    for n, status in enumerate([401, 401, 401, 429]):
        sign_in(at(f"203.0.113.{n}"), "wrong", expect=status)
    sign_in(at(HOME))
    sign_in(new := at(CAMPUS), expect=429)
    link = admin.post(f"/users/{learner.get('/me')['id']}/password-reset")["link"]
    new.post("/password-resets/redeem", {"reset_token": link.split("=")[1], "password": PASSWORD})
    sign_in(new)


def test_spraying_stops_only_accounts_that_are_new_to_the_network(learner, at, monkeypatch):
    monkeypatch.setattr(throttle, "PASSWORDS_BY_NETWORK", Limit("guesses", 3, 15))
    sign_in(at("2001:db8::1"))
    for n, status in enumerate([401, 401, 401, 429]):
        sign_in(at(f"2001:db8::{n}:2"), email=f"{n}@example.com", expect=status)
    sign_in(at("2001:db8::3"))
    sign_in(at("2001:db8:0:1::1"), email="0@example.com", expect=401)
    assert network_of(f"::ffff:{HOME}") == HOME


def test_a_token_has_few_guesses_at_its_password_or_a_join_code(learner, client):
    for status in [403] * 10 + [429]:
        learner.delete("/me", {"password": "wrong"}, expect=status)
    change = {"current_password": PASSWORD, "new_password": PASSWORD}
    learner.put("/me/password", change, expect=429)
    for status in [404] * 10 + [429]:
        learner.post("/enrolments", {"join_code": "WRONG"}, expect=status)
    Person.sign_in(client, ADA).put("/me/password", change)


@pytest.mark.parametrize("backend", ["sqlite"])  # it is slow, and the sums are the same on both
def test_a_class_of_300_signs_up_and_in_from_one_network_with_typos(database, clock):
    limits, visitor = Throttle(database, CAMPUS, clock.now, on=True), credentials.Visitor("", None)

    def arrive(n):
        details = {"email": f"{n}@example.com", "password": PASSWORD}
        admission.sign_up(database, limits, "open", NewLearner(**details), f"key {n}")
        with pytest.raises(NotSignedIn):
            credentials.sign_in(database, limits, SignIn(**details | {"password": "x"}), visitor, 1)
        return credentials.sign_in(database, limits, SignIn(**details), visitor, 1).access_token

    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(arrive, range(300)))) == 300
