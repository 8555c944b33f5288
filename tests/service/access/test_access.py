"""Every route is called by nobody, by Bob, who is an outsider, by Ada, and by an admin."""

import json
import re
from string import Template

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import select

from service.accounts.first_admin import invite
from service.app import create_app
from service.settings import Settings
from service.tables import metadata
from tests.service.access.population import (
    ADA,
    ADMIN,
    BOB,
    absent_ids,
    first_admin,
    populate,
    reset_token,
)
from tests.service.access.table import ROWS
from tests.service.people import Person


class Course:
    """A populated database, and a way to send a row's request to it as anyone."""

    def __init__(self, client, database, now):
        self.client, self.database = client, database
        setup = invite(database, now)
        admin, ada = first_admin(client, setup), Person.sign_up(client, ADA)
        self.people = {
            None: Person(client),
            ADMIN: admin,
            ADA: ada,
            BOB: Person.sign_up(client, BOB),
        }
        admin.post("/banks", {"slug": "club", "title": "Club"})
        club = admin.patch("/banks/club", {"published": True, "needs_code": True})
        self.ids = populate(admin, ada) | {"setup": setup, "open_code": club["join_code"]}
        self.ids["reset"] = reset_token(admin, self.people[BOB].get("/me")["id"])
        self.operations = {
            operation["operationId"]: (method, path, operation["responses"])
            for path, methods in client.app.openapi()["paths"].items()
            for method, operation in methods.items()
        }

    def call(self, name, email, **other_ids):
        row, (method, route, responses) = ROWS[name], self.operations[name]
        ids = self.ids | {"email": email or BOB} | other_ids
        path = Template("/api/v1" * route.startswith("/api/") + row.path).substitute(ids)
        assert re.fullmatch(re.sub(r"{\w+}", "[^/]+", route), path.partition("?")[0]), name
        if isinstance(row.body, dict):
            body = {"json": json.loads(Template(json.dumps(row.body)).substitute(ids))}
        else:
            body = {"content": row.body}
        reply = self.client.request(method, path, headers=self.people[email].headers, **body)
        self.client.cookies.clear()
        assert str(reply.status_code) in responses, name
        return reply

    def seen(self, name, email, **other_ids):
        """The status and the text of a reply, less the ids that its request gave."""
        reply, ids = self.call(name, email, **other_ids), self.ids | other_ids
        text = reply.text
        for each in named_in(name):
            text = re.sub(rf"\b{ids.get(each)}\b", "ID", text)
        return reply.status_code, text

    def call_rightfully(self, name, email):
        reply, gives = self.call(name, email), ROWS[name].gives
        if email and reply.status_code == 401:  # an earlier row ended their token
            self.people[email] = Person.sign_in(self.client, email)
            reply = self.call(name, email)
        assert reply.status_code == gives if gives else reply.is_success, (name, reply.text)
        return reply.text

    def contents(self):
        with self.database.read() as db:
            return {
                table.name: db.execute(select(table).order_by(*table.primary_key)).all()
                for table in metadata.sorted_tables
            }


@pytest.fixture
def course(database, database_url, clock):
    settings = Settings(database_url=database_url, rate_limits=False)
    with TestClient(create_app(settings, clock)) as client:
        yield Course(client, database, clock.now)


def rows_for(*kinds):
    return [name for name, row in ROWS.items() if row.who in kinds]


def named_in(name):
    return Template(f"{ROWS[name].path} {ROWS[name].body}").get_identifiers()


def refusals(name):
    """Each caller who must be refused, and with what status."""
    yield None, 401
    if ROWS[name].who == "admin":
        yield from ((BOB, 403), (ADA, 403))
    if ROWS[name].who == "owner":
        yield BOB, 404
        if "bank" not in named_in(name):  # an admin sees every bank, but nobody else's study
            yield ADMIN, 404


def check_that_a_wrong_caller_learns_and_changes_nothing(course):
    before, absent = course.contents(), absent_ids()
    for name in rows_for("learner", "owner", "admin"):
        for email, status in refusals(name):
            seen = course.seen(name, email)
            assert seen[0] == status, (name, email, seen)
            assert "hushed" not in seen[1], (name, email)
            if named_in(name):
                assert course.seen(name, email, **absent) == seen, (name, email)
            if "bank" in named_in(name):
                assert course.seen(name, email, bank="hushed-draft") == seen, (name, email)
        assert course.contents() == before, name


def check_that_an_outsider_reaches_only_their_own_things(course):
    before = course.people[ADA].get("/me/export")
    assert "hushed" in str(before["reports"])
    for name in rows_for("anyone", "learner"):
        text = course.call_rightfully(name, None if ROWS[name].who == "anyone" else BOB)
        assert "hushed" not in text, name
        assert course.ids["code"] not in text, name
    assert course.people[ADA].get("/me/export") == before


def check_that_the_rightful_caller_succeeds(course):
    for name in rows_for("learner", "owner", "admin"):
        if ROWS[name].who == "admin":
            course.call_rightfully(name, ADMIN)
        else:
            assert "hushed-draft" not in course.call_rightfully(name, ADA), name


def test_every_route_admits_only_those_it_should(course):
    assert set(course.operations) == set(ROWS), "Each route needs a row in table.py"
    check_that_a_wrong_caller_learns_and_changes_nothing(course)
    check_that_an_outsider_reaches_only_their_own_things(course)
    check_that_the_rightful_caller_succeeds(course)
