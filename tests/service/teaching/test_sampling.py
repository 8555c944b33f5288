from datetime import timedelta
from uuid import uuid4

import pytest

from service.teaching import sampling
from tests.service.people import PASSWORD, Person, option_id
from tests.service.study.course import item, study_only

BANK = "/banks/course"


@pytest.fixture
def pupils(learner, admin, client):
    """Four who have joined a course of one item. Ada has studied only another bank."""
    learner.answer(learner.question())
    study_only(learner, admin, [item("a")])
    joined = [Person.sign_up(client, f"{n}@example.com") for n in range(4)]
    for each in joined:
        each.put("/enrolments/course")
    return joined


def counts(admin):
    """Learners in the statistics, and answers in the class view."""
    [statistics], days = admin.list(f"{BANK}/statistics"), admin.get(f"{BANK}/class")["days"]
    return statistics["learners"], sum(day["answers"] for day in days)


def upload_wrong_answer(pupil, packed, answered_at):
    answer = {
        "id": str(uuid4()),
        "question_id": packed["id"],
        "option_ids": [option_id(packed, "wrong")],
        "answered_at": answered_at.isoformat(),
    }
    pupil.post("/answers/batch", {"answers": [answer]})


@pytest.mark.parametrize(
    "limits", [{"MOST_LEARNERS": 3}, {"MOST_REVISIONS": 5, "FEWEST_LEARNERS": 1}]
)
def test_a_sample_is_stated_and_each_learners_row_stays_exact(pupils, admin, monkeypatch, limits):
    for each in pupils:
        each.answer(each.question(), "right")
    paths = f"{BANK}/statistics", f"{BANK}/class"
    assert [admin.get(path)["sample"] for path in paths] == [None, None]

    for name, value in limits.items():
        monkeypatch.setattr(sampling, name, value)
    assert [admin.get(path)["sample"] for path in paths] == [{"learners": 3, "out_of": 4}] * 2
    assert counts(admin) == (3, 3)
    rows = admin.get(f"{BANK}/class")["learners"]["items"]
    assert [row["answers"] for row in rows] == [0, 1, 1, 1, 1]


def test_figures_follow_a_late_answer_an_undo_and_a_deleted_account(pupils, admin, clock):
    late, undoing, deleting, leaving = pupils
    [packed] = late.post("/packs", {"size": 1})["questions"]
    replies = [each.answer(each.question(), "right") for each in (undoing, deleting, leaving)]
    leaving.delete("/enrolments/course")
    assert counts(admin) == (3, 3)

    undoing.post(f"/answers/{replies[0]['id']}/undo")
    deleting.delete("/me", {"password": PASSWORD})
    assert counts(admin) == (1, 1)

    clock.advance(days=3)
    upload_wrong_answer(late, packed, clock.now - timedelta(days=2))
    assert counts(admin) == (2, 2)
    days = admin.get(f"{BANK}/class")["days"]
    assert {day["study_day"]: day["correct"] for day in days} == {"2030-03-01": 1, "2030-03-02": 0}


def test_no_answer_given_after_seeing_the_key_counts_as_a_first(pupils, admin, clock):
    undoing, late, *_ = pupils
    wrong = undoing.answer(question := undoing.question(), "wrong")
    undoing.post(f"/answers/{wrong['id']}/undo")
    undoing.answer(question, "right")

    [packed] = late.post("/packs", {"size": 1})["questions"]
    clock.advance(hours=2)
    late.answer(late.post("/practice", {"bank": "course"})["question"], "right")
    upload_wrong_answer(late, packed, clock.now - timedelta(hours=1))

    [statistics] = admin.list(f"{BANK}/statistics")
    assert (statistics["learners"], statistics["facility"]) == (1, 0)
