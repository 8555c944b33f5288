import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from tests.service.people import Person
from tests.service.study.course import item, option_text, study_only


def at_once(count, call):
    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(lambda _: call(), range(count)))


def test_the_reply_explains_every_wrong_option(learner, database):
    question = learner.question()
    reply = learner.answer(question, option_text(database, question, correct=False))
    assert reply["correct"] is False
    assert [each["id"] for each in reply["options"]] == [each["id"] for each in question["options"]]
    wrong = [each for each in reply["options"] if not each["correct"]]
    assert len(wrong) == 3
    assert all(each["mistakes"] and each["why_not"]["html"] for each in wrong)
    assert reply["solution"]["markdown"].startswith("1. ")


@pytest.mark.parametrize(
    ("text", "confidence", "grade", "ease", "repetitions"),
    [
        ("right", "sure", 5, 2.6, 1),
        ("right", None, 4, 2.5, 1),
        ("right", "unsure", 3, 2.36, 1),
        ("right", "guess", 2, 2.5, 0),
        ("wrong", "sure", 1, 2.5, 0),
        (None, None, 0, 2.5, 0),
    ],
)
def test_grades(learner, admin, text, confidence, grade, ease, repetitions):
    study_only(learner, admin, [item("a")])
    card = learner.answer(learner.question(), text, confidence=confidence)["card"]
    assert (card["ease"], card["repetitions"], card["due_on"]) == (ease, repetitions, "2030-03-02")
    [listed] = learner.list("/cards")
    assert (card | {"suspended": False, "buried": False}).items() <= listed.items()
    assert learner.list("/answers")[0]["grade"] == grade


def test_nothing_in_an_unanswered_question_shows_its_key(learner, admin):
    options = [{"text": "key", "correct": True}, *({"text": each} for each in "xyz")]
    study_only(learner, admin, [{"stem": "Which?", "options": options, "solution": "Secret."}])
    places, question = Counter(), learner.question()
    for _ in range(80):
        assert [list(each) for each in question["options"]] == [["id", "text"]] * 4
        assert [each["id"] for each in question["options"]] == list("abcd")
        assert "Secret" not in json.dumps(question)
        reply = learner.answer(question)
        places.update(each["id"] for each in reply["options"] if each["correct"])
        question = reply["next"]["question"]
    assert len(places) == 4


def test_an_answer_sent_again_gets_its_first_result_however_much_later(learner, clock):
    question, id = learner.question(), str(uuid4())
    first = learner.answer(question, id=id, option_ids=["a"])
    clock.advance(days=3)
    learner.answer(learner.question())
    assert learner.answer(question, id=id, option_ids=["b"]) == first
    assert len(learner.list("/answers")) == 2


def test_an_answer_sent_many_times_at_once_is_logged_once(learner):
    question, id = learner.question(), str(uuid4())
    replies = at_once(8, lambda: learner.answer(question, id=id, option_ids=["a"]))
    assert replies == [replies[0]] * 8
    assert [each["id"] for each in learner.list("/answers")] == [id]


def test_devices_that_answer_one_due_card_move_its_schedule_once(learner, admin, clock):
    study_only(learner, admin, [item("a")])
    learner.answer(learner.question(), "right")
    clock.advance(days=1)
    questions = at_once(4, learner.question)
    assert questions == [questions[0]] * 4
    at_once(4, lambda: learner.answer(questions[0], "right"))
    learner.answer(questions[0], "wrong")
    [card] = learner.list("/cards")
    assert (card["repetitions"], card["due_on"]) == (2, "2030-03-08")
    assert [each["grade"] for each in learner.list("/answers")] == [4, 4, None, None, None, None]


def test_an_edit_after_serving_changes_neither_the_marking_nor_the_history(learner, admin, clock):
    study_only(learner, admin, [item("a", key="old key")])
    question = learner.question()
    admin.put("/banks/course/items/a", item("a", topic=None, key="new key"))
    assert learner.answer(question, "old key")["correct"]
    assert learner.get(f"/questions/{question['id']}") == question
    clock.advance(days=1)
    assert learner.answer(learner.question(), "new key")["card"]["repetitions"] == 2


def test_a_refused_answer_changes_nothing(learner):
    answered, id = learner.question(), str(uuid4())
    question = learner.answer(answered, id=id)["next"]["question"]
    assert "a, b, c, d" in learner.answer(question, option_ids=["z"], expect=422)["detail"]
    learner.answer(question, option_ids=["a", "b"], expect=422)
    learner.answer(question, confidence="certain", expect=422)
    learner.answer(question, option_id="a", expect=422)  # not taken for "I don't know"
    learner.answer(question, id="1", expect=422)
    learner.answer(question, id=id, expect=409)
    for unknown in ("999999", "9" * 30, str(uuid4()), "²"):
        learner.answer({"id": unknown}, expect=404)
    assert len(learner.list("/answers")) == 1
    assert learner.question() == question


def test_learners_cannot_read_or_answer_each_others_questions(learner, client):
    other, id = Person.sign_up(client, "bob@example.com"), str(uuid4())
    question = learner.question()
    other.get(f"/questions/{question['id']}", expect=404)
    other.answer(question, expect=404)
    learner.answer(question, id=id)
    other.answer(question, id=id, expect=404)
    assert other.list("/answers") == other.list("/cards") == []
    assert other.answer(other.question(), id=id)["id"] == id


def test_lists_come_in_pages(learner):
    ids = [learner.answer(learner.question())["id"] for _ in range(5)]
    assert len(learner.get("/answers", params={"limit": 2})["items"]) == 2
    assert [each["id"] for each in learner.list("/answers", limit=2)] == ids
    assert learner.list("/cards", limit=1) == learner.list("/cards")
    assert learner.get("/answers", params={"cursor": "9" * 18})["items"] == []
    learner.get("/answers", params={"cursor": "x"}, expect=422)
