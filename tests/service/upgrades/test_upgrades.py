"""`0001.json` holds the rows that the first revision's code wrote, and the replies that it gave."""

import json
from contextlib import closing
from datetime import UTC, date, datetime
from hashlib import sha256
from pathlib import Path
from uuid import UUID, uuid4

import pytest
from alembic import command
from sqlalchemy import Date, DateTime, MetaData, Uuid

from service import startup
from service.database import Database
from tests.service.people import Person

OLD = json.loads((Path(__file__).parent / "0001.json").read_text("utf-8"))
OLD_TOKEN = "nd_from-the-first-revision"
PARSERS = {Date: date.fromisoformat, DateTime: datetime.fromisoformat, Uuid: UUID}


def parsed(column, value):
    if column.name == "client_id":  # SQLite does not say that it is a UUID
        return UUID(value) if isinstance(column.type, Uuid) else UUID(value).hex
    parsers = [parse for kind, parse in PARSERS.items() if isinstance(column.type, kind)]
    return parsers[0](value) if parsers and value else value


@pytest.fixture
def database_url(empty_database_url):
    return empty_database_url


@pytest.fixture
def database(database_url, clock):
    clock.set(OLD["now"])
    with closing(Database(database_url)) as database:
        with database.write() as db:
            command.upgrade(startup.alembic_config(db), "0001")
            (tables := MetaData()).reflect(db)
            for name, rows in OLD["rows"].items():
                table = tables.tables[name]
                db.execute(
                    table.insert(), [{k: parsed(table.c[k], v) for k, v in r.items()} for r in rows]
                )
                if db.dialect.name == "postgresql" and "id" in table.c:
                    db.exec_driver_sql(f"SELECT setval('{name}_id_seq', max(id)) FROM {name}")
            signed_in = {"account_id": 2, "created_at": datetime(2020, 1, 1, tzinfo=UTC)}
            digest = sha256(OLD_TOKEN.encode()).hexdigest()
            db.execute(tables.tables["tokens"].insert().values(digest=digest, **signed_in))
        startup.prepare(database, clock.now)
        yield database


@pytest.fixture
def ada(client):
    ada = Person.sign_in(client, "ada@example.com")
    ada.patch("/me", {"new_per_day": 0})  # the upgrade has added families
    return ada


def test_a_learner_finds_everything_as_they_left_it(ada):
    for path in ("/answers", "/cards"):
        pairs = zip(OLD["replies"][path], ada.list(path), strict=True)
        assert all(old.items() <= new.items() for old, new in pairs)
    assert ada.get("/reviews/next") == OLD["replies"]["/reviews/next"]


def test_an_upgraded_card_equals_its_replay(ada):
    before = ada.list("/cards")
    assert {card["item_id"]: card["lapses"] for card in before} == {"gd-update": 0, "a": 0, "b": 1}
    for card in before:
        question = ada.post("/practice", {"bank": card["bank"], "topics": [card["topic"] or ""]})
        ada.post(f"/answers/{ada.answer(question['question'])['id']}/undo")
    assert ada.list("/cards") == before


def test_a_question_from_before_is_marked_in_a_batch(ada, clock):
    question = ada.get("/reviews/next")["question"]
    sent = {"question_id": question["id"], "answered_at": clock.now.isoformat()}
    answers = [sent | {"id": str(uuid4()), "option_ids": [o["id"]]} for o in question["options"]]
    results = ada.post("/answers/batch", {"answers": answers})["results"]
    assert [each["correct"] for each in results].count(True) == 1


def test_a_token_from_years_before_still_works(client, clock):
    clock.now = datetime.now(UTC)  # a migration knows only the real time
    [device] = Person(client, OLD_TOKEN).list("/me/devices")
    assert (device["name"], device["current"]) == ("Unknown device", True)


def test_an_admin_finds_lessons_and_reports(client):
    admin = Person.sign_in(client, "admin@example.com")
    assert admin.get("/banks/course/syllabus")["topics"][0]["lesson"]["markdown"] == "A lesson."
    assert [each["comment"] for each in admin.list("/banks/course/reports")] == ["A typo."]
