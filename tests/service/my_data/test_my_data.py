import pytest
from sqlalchemy import func, select

from service.accounts import registry
from service.accounts.models import Preferences
from service.errors import NotSignedIn
from service.tables import metadata
from tests.service.people import PASSWORD, Person


def study(person):
    person.put("/enrolments/neural-networks", {"track": "frm", "exam_on": "2030-06-01"})
    person.answer(question := person.question(), option_ids=["a"])
    person.put(f"/questions/{question['id']}/report", {"comment": "Unclear."})
    person.post(f"/answers/{person.answer(person.question())['id']}/undo")
    person.post(f"/tests/{person.post('/tests', {'length': 2})['id']}/finish")
    return question


def row_counts(database):
    with database.read() as db:
        return {
            t.name: db.scalar(select(func.count()).select_from(t)) for t in metadata.sorted_tables
        }


@pytest.fixture
def bob(client):
    study(bob := Person.sign_up(client, "bob@example.com"))
    return bob


def test_an_export_has_all_of_a_learners_study_and_no_secret(learner, bob):
    question = study(learner)
    data = learner.get("/me/export")
    assert data["account"].items() >= learner.get("/me").items()
    assert [each["exam_on"] for each in data["enrolments"]] == ["2030-06-01"]
    assert [each["undone"] for each in data["answers"]] == [False, True, False, False]
    assert {each["id"] for each in data["questions"]} == {a["question_id"] for a in data["answers"]}
    assert data["questions"][0]["stem"] == question["stem"]
    assert {c["item_id"] for c in data["cards"]} == {a["item_id"] for a in data["answers"]}
    assert data["tests"] == [learner.get(f"/tests/{each['id']}") for each in learner.list("/tests")]
    assert [each["comment"] for each in data["reports"]] == ["Unclear."]
    assert "argon2" not in str(data)
    assert "bob" not in str(data)


def test_deleting_an_account_leaves_no_row_of_it_and_touches_no_other(client, database, bob):
    before, bobs = row_counts(database), bob.get("/me/export")
    study(ada := Person.sign_up(client, "ada@example.com"))
    ada.delete("/me", {"password": "not the one"}, expect=403)
    id = ada.get("/me")["id"]
    ada.delete("/me", {"password": PASSWORD})
    ada.get("/me", expect=401)
    with pytest.raises(NotSignedIn), database.write() as db:  # a request that was already let in
        registry.change(db, id, Preferences(new_per_day=1))
    shared = {"questions": None, "attempts": None}  # attempts are under digests, and soon lapse
    assert row_counts(database) | shared == before | shared
    assert bob.get("/me/export") == bobs
    assert Person.sign_up(client, "ada@example.com").list("/answers") == []


def test_the_only_admin_cannot_leave(admin):
    assert "only admin" in admin.delete("/me", {"password": PASSWORD}, expect=409)["detail"]
