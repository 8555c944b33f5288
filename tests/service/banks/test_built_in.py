from contextlib import closing

from fastapi.testclient import TestClient

from question_gen import FAMILIES
from service import startup
from service.app import create_app
from service.banks import built_in, store
from service.database import Database
from service.settings import Settings
from tests.service.banks.samples import fixed
from tests.service.people import Person

BANK = f"/banks/{built_in.SLUG}"


def test_a_restart_keeps_what_an_admin_changed(admin, database, clock):
    admin.patch(BANK, {"title": "Ours", "published": False})
    admin.put(f"{BANK}/items/gd-update", {"family": "gd-update", "topic": "Week 3"})
    admin.post(f"{BANK}/items", fixed())
    before = admin.get(BANK), admin.list(f"{BANK}/items")
    startup.prepare(database, clock.now)
    assert (admin.get(BANK), admin.list(f"{BANK}/items")) == before


def test_an_upgrade_adds_new_families_in_teaching_order(empty_database_url, clock, monkeypatch):
    database = Database(empty_database_url)
    with monkeypatch.context() as older_release:
        older_release.setattr(built_in, "FAMILIES", list(FAMILIES)[2::2])
        startup.prepare(database, clock.now)
    startup.prepare(database, clock.now)
    with database.read() as db:
        items = store.every(db, built_in.SLUG)
    database.close()
    assert [(item.id, item.family) for item in items] == [(id, id) for id in FAMILIES]


def test_an_upgrade_keeps_every_card(empty_database_url, clock, monkeypatch):
    with closing(Database(empty_database_url)) as database:
        with monkeypatch.context() as older_release:
            older_release.setattr(built_in, "FAMILIES", ["gd-update"])
            startup.prepare(database, clock.now)
        with TestClient(create_app(Settings(database_url=empty_database_url), clock)) as client:
            learner = Person.sign_up(client, "ada@example.com")
            card = learner.answer(learner.question())["card"]
            startup.prepare(database, clock.now)
            [listed] = learner.list("/cards")
            assert (card | {"suspended": False, "buried": False}).items() <= listed.items()
            assert learner.get(BANK)["item_count"] == len(FAMILIES)
