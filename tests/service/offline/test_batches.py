from datetime import date, datetime, timedelta
from itertools import count
from unittest.mock import Mock
from uuid import UUID, uuid4

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from service.study import replay
from tests.service.people import Person, option_id
from tests.service.scheduling.reference import GRADES, Model
from tests.service.study.course import finish_day, item, study_only


@pytest.fixture(autouse=True)
def course(learner, admin):
    study_only(learner, admin, [item("a") | {"solution": "1. Hint.\n2. So."}, item("b")])


def offline(question, text, answered_at, **fields):
    chosen = {"option_ids": [option_id(question, text)]} if text else {}
    body = {"id": str(uuid4()), "question_id": question["id"], "answered_at": answered_at}
    return body | chosen | fields


def upload(learner, *answers):
    return learner.post("/answers/batch", {"answers": answers})["results"]


def packed(learner, name, size=6):
    questions = learner.post("/packs", {"size": size})["questions"]
    return [each for each in questions if each["item_id"] == name]


def test_resending_many_answers_to_one_question_reads_each_about_once(learner, monkeypatch):
    question = packed(learner, "a")[0]
    answers = [offline(question, "right", "2030-03-01T12:00Z") for _ in range(20)]
    upload(learner, *answers)
    monkeypatch.setattr(replay.Answer, "of", read := Mock(wraps=replay.Answer.of))
    assert {each["status"] for each in upload(learner, *answers)} == {"duplicate"}
    assert read.call_count <= 2 * len(answers)  # by its id, and by its question


def test_tuesdays_answer_may_arrive_before_mondays(learner, clock):
    first, second, _ = packed(learner, "a")
    clock.set("2030-03-06T12:00Z")
    upload(learner, offline(second, "right", "2030-03-05T12:00Z"))
    upload(learner, offline(first, "right", "2030-03-04T12:00Z"))
    [card] = learner.list("/cards")
    assert (card["repetitions"], card["due_on"]) == (2, "2030-03-11")
    assert [each["study_day"] for each in learner.list("/answers")] == ["2030-03-05", "2030-03-04"]


def test_a_time_is_kept_between_issue_and_arrival(learner, clock):
    times = ["0001-01-01T00:00+14:00", "2030-03-02T22:00+17:00", "9999-12-31T23:59-12:00"]
    answers = [offline(q, "right", t) for q, t in zip(packed(learner, "a"), times, strict=True)]
    clock.advance(days=3)
    assert [datetime.fromisoformat(r["answered_at"]) for r in upload(learner, *answers)] == [
        datetime.fromisoformat(each)
        for each in ("2030-03-01T12:00Z", "2030-03-02T05:00Z", "2030-03-04T12:00Z")
    ]


def test_each_answer_stands_or_falls_on_its_own(learner, client):
    first, second, _ = packed(learner, "a")
    others = Person.sign_up(client, "bob@example.com").question()
    now = "2030-03-01T12:00Z"
    good = offline(first, "wrong", now)
    results = upload(
        learner,
        offline(second, None, now, option_ids=["z"]),
        offline(second, "right", "2030-03-01T12:00"),
        offline(second, "right", now, correct=True),
        offline(others, None, now),
        "nonsense",
        good,
        good,
        offline(second, "right", now, id=good["id"]),
    )
    statuses = [each["status"] for each in results]
    assert statuses == ["refused"] * 5 + ["accepted", "duplicate", "refused"]
    says = ["option_ids", "timezone", "correct", "not served", "dictionary"]
    assert all(word in each["detail"] for word, each in zip(says, results, strict=False))
    assert [(a["id"], a["correct"]) for a in learner.list("/answers")] == [(good["id"], False)]


def test_an_upload_changes_the_days_queue_and_counts_hints(learner):
    assert learner.question()["item_id"] == "a"
    upload(learner, offline(packed(learner, "a")[0], "right", "2030-03-01T12:00Z", hints_taken=1))
    assert learner.list("/answers")[0]["grade"] == 3
    assert finish_day(learner) == ["b", "a"]


def test_an_answer_from_before_a_reset_is_logged_and_leaves_the_card_new(learner, clock):
    answer = offline(packed(learner, "a")[0], "right", "2030-03-01T13:00Z")
    clock.advance(days=1)
    learner.post("/cards/course/a/reset")
    assert upload(learner, answer)[0]["card"]["due_on"] is None
    assert (len(learner.list("/answers")), learner.list("/cards")) == (1, [])


def test_a_batch_has_a_limit(learner):
    refusal = learner.post("/answers/batch", {"answers": [{}] * 1001}, expect=422)
    assert "at most 1000" in refusal["detail"]


# Which question of which device's pack, its grade, and how many half days after its issue.
Given = st.tuples(st.integers(0, 15), st.sampled_from(list(GRADES)), st.integers(0, 20))
_learners = count()


@settings(max_examples=25, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.lists(Given, min_size=4, max_size=14), st.data())
def test_any_order_grouping_and_repetition_gives_the_same_cards(client, clock, answers, data):
    clock.set("2030-03-01T12:00Z")
    email = f"learner{next(_learners)}@example.com"
    devices = [Person.sign_up(client, email), Person.sign_in(client, email)]
    devices[0].delete("/enrolments/neural-networks")
    devices[0].put("/enrolments/course")
    questions = [q for each in devices for q in each.post("/packs", {"size": 8})["questions"]]

    bodies, model, answered = {}, Model(), set()
    in_time_order = sorted(enumerate(answers), key=lambda each: (each[1][2], each[0]))
    for n, (which, grade, half_days) in in_time_order:
        question, at = questions[which], clock.now + timedelta(hours=12 * half_days)
        text = {0: None, 1: "wrong"}.get(grade, "right")
        bodies[n] = offline(question, text, at.isoformat(), confidence=GRADES[grade])
        bodies[n]["id"] = str(UUID(int=n))  # which decides between answers at one instant
        if (which, half_days // 2) not in answered:
            answered.add((which, half_days // 2))
            model.answer(question["item_id"], grade, date(2030, 3, 1) + timedelta(half_days // 2))

    clock.advance(days=11)
    resent = data.draw(st.lists(st.sampled_from(sorted(bodies)), max_size=5))
    waiting = data.draw(st.permutations(sorted(bodies) + resent))
    while waiting:
        size = data.draw(st.integers(1, len(waiting)))
        upload(data.draw(st.sampled_from(devices)), *(bodies[n] for n in waiting[:size]))
        waiting = waiting[size:]

    assert model.same_as(devices[0].list("/cards"))
    log = devices[1].list("/answers")
    assert len(log) == len(answers)
    graded = [(a["item_id"], a["grade"], a["study_day"]) for a in log if a["grade"] is not None]
    assert sorted(graded) == sorted(model.log)


def test_a_batch_replays_a_card_once_however_many_answers_are_out_of_turn(learner, monkeypatch):
    monkeypatch.setattr(replay, "replay", spy := Mock(wraps=replay.replay))
    answer = {"question_id": learner.question()["id"], "answered_at": "2020-01-01T00:00Z"}
    batch = [answer | {"id": str(uuid4())} for _ in range(20)]

    results = learner.post("/answers/batch", {"answers": batch})["results"]

    assert [each["card"]["due_on"] for each in results] == ["2030-03-02"] * 20
    assert spy.call_count == 1
