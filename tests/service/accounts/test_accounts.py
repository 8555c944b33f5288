import pytest
from sqlalchemy import select

from service.accounts import first_admin
from service.tables import metadata
from tests.service.people import PASSWORD, Person


def test_the_first_to_sign_up_is_only_a_learner(learner, stranger):
    assert learner.get("/me")["role"] == "learner"
    wish = {"email": "eve@example.com", "password": PASSWORD, "role": "admin"}
    stranger.post("/accounts", wish, expect=422)
    learner.patch("/me", {"role": "admin"}, expect=422)


def test_an_address_is_one_account_in_any_letter_case(client, stranger):
    Person.sign_up(client, "Zoë@Example.com ", timezone="europe/paris")
    me = Person.sign_in(client, "ZOË@example.COM").get("/me")
    assert (me["email"], me["timezone"]) == ("zoë@example.com", "Europe/Paris")
    stranger.post("/accounts", {"email": "zoë@example.com", "password": PASSWORD}, expect=409)


def test_a_wrong_password_and_an_unknown_address_look_alike(learner, stranger):
    wrong = stranger.post("/tokens", {"email": "ada@example.com", "password": "x"}, expect=401)
    assert (
        stranger.post("/tokens", {"email": "no@example.com", "password": "x"}, expect=401) == wrong
    )


def test_signing_out_ends_only_that_devices_token(learner, client):
    phone = Person.sign_in(client, "ada@example.com")
    phone.delete("/tokens/current")
    phone.get("/me", expect=401)
    assert learner.get("/me")["email"] == "ada@example.com"


def test_no_password_or_token_is_stored(learner, database):
    with database.read() as db:
        stored = str([db.execute(select(table)).all() for table in metadata.tables.values()])
    assert "ada@example.com" in stored
    assert PASSWORD not in stored
    assert learner.headers["Authorization"].removeprefix("Bearer ") not in stored


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("email", "ada"),
        ("email", "a\0@example.com"),
        ("password", "shortpw"),
        ("password", "x" * 2000),
        ("timezone", "Mars/Olympus"),
        ("timezone", "../etc"),
    ],
)
def test_a_bad_field_is_named_and_not_echoed(stranger, field, value):
    details = {"email": "ada@example.com", "password": PASSWORD, field: value}
    problem = stranger.post("/accounts", details, expect=422)
    assert [error["loc"] for error in problem["errors"]] == [["body", field]]
    assert details["password"] not in str(problem)


def test_preferences_change_one_at_a_time_and_within_bounds(learner):
    before = learner.get("/me")
    assert learner.patch("/me", {"new_per_day": 0}) == before | {"new_per_day": 0}
    for bad in ({"day_starts_at_hour": 24}, {"reviews_per_day": -1}, {"new_per_day": 2**40}):
        learner.patch("/me", bad, expect=422)
    assert learner.patch("/me", {}) == before | {"new_per_day": 0}


def use_link(stranger, token, email="root@example.com", **options):
    details = {"email": email, "password": PASSWORD, "setup_token": token}
    return stranger.post("/setup", details, **options)


def test_the_setup_link_makes_one_admin(learner, stranger, database, clock):
    token = first_admin.invite(database, clock.now)
    use_link(stranger, "nd_guess", expect=403)
    use_link(stranger, token, "ada@example.com", expect=409)  # a refusal does not use it up
    assert use_link(stranger, token)["role"] == "admin"
    use_link(stranger, token, "eve@example.com", expect=403)
    assert first_admin.invite(database, clock.now) is None


def test_a_setup_link_ends_after_a_day(stranger, database, clock):
    token = first_admin.invite(database, clock.now)
    clock.advance(hours=25)
    assert "user add" in use_link(stranger, token, expect=403)["detail"]


def test_a_setup_link_is_void_once_an_admin_was_added_another_way(
    request, stranger, database, clock
):
    token = first_admin.invite(database, clock.now)
    request.getfixturevalue("admin")
    assert use_link(stranger, token, expect=403)["status"] == 403


def test_sign_up_can_need_a_join_code_or_be_closed(admin, stranger, client, configure):
    admin.post("/banks", {"slug": "course", "title": "Course"})
    code = admin.patch("/banks/course", {"published": True, "needs_code": True})["join_code"]
    configure(sign_up="code")
    assert stranger.get("/account-options")["sign_up"] == "code"
    taken = {"email": "admin@example.com", "password": PASSWORD}
    stranger.post("/accounts", taken, expect=403)
    for status in [404] * 10 + [429]:
        stranger.post("/accounts", taken | {"join_code": "WRONG"}, expect=status)
    ada = Person.sign_up(client, "ada@example.com", join_code=code.lower())
    assert ada.get("/banks/course")["enrolled"]

    configure(sign_up="closed")
    bob = {"email": "bob@example.com", "password": PASSWORD}
    stranger.post("/accounts", bob | {"join_code": code}, expect=403)
    admin.post("/users", bob)
