import json
from collections import Counter

import pytest

from tests.service.people import Person, option_id
from tests.service.study.course import finish_day, item, study_only


@pytest.fixture
def course(learner, admin):
    names = ["x1", "x2", "x3", "y1"]
    solution = {"solution": "1. Secret.\n2. Right."}
    study_only(learner, admin, [item(name, topic=name[0]) | solution for name in names])


def respond(learner, test, name, text=None, expect=None, **fields):
    [question] = [r["question"] for r in test["responses"] if r["question"]["item_id"] == name]
    if text:
        fields["option_ids"] = [option_id(question, text)]
    return learner.patch(f"/tests/{test['id']}/questions/{question['id']}", fields, expect=expect)


def test_the_default_is_twenty_questions_in_48_minutes_across_the_topics(learner):
    test = learner.post("/tests", {})
    assert (test["length"], test["seconds_left"]) == (20, 48 * 60)
    assert set(Counter(r["question"]["topic"] for r in test["responses"]).values()) == {2}
    results = learner.post(f"/tests/{test['id']}/finish")["results"]
    assert sum(score["asked"] for score in results["by_topic"]) == 20
    assert all(score["name"].startswith("FRM") for score in results["by_syllabus_code"])
    assert results["by_syllabus_code"]


def test_only_families_are_asked_twice_and_then_with_other_numbers(learner, admin):
    study_only(learner, admin, [item("a", topic="x"), {"family": "gd-update"}])
    short = learner.post("/tests", {"topics": ["x"]})
    assert short["seconds_left"] == 144
    learner.post(f"/tests/{short['id']}/finish")
    asked = [r["question"] for r in learner.post("/tests", {"length": 5})["responses"]]
    assert Counter(each["item_id"] for each in asked) == {"a": 1, "gd-update": 4}
    assert len({each["stem"]["markdown"] for each in asked}) == 5


def test_answers_and_flags_can_change_and_survive_a_reload(learner, course, clock):
    test = learner.post("/tests", {})
    respond(learner, test, "x1", "wrong", flagged=True)
    respond(learner, test, "x1", "right")
    respond(learner, test, "x2", "right")
    respond(learner, test, "x2", option_ids=[])
    respond(learner, test, "y1", "right")
    respond(learner, test, "y1", flagged=False, option_ids=None)
    respond(learner, test, "y1", option_ids=["z"], expect=422)
    clock.advance(seconds=76)
    again = learner.get(f"/tests/{learner.get('/today')['running_test_id']}")
    assert again["seconds_left"] == 500
    assert [r["question"] for r in again["responses"]] == [r["question"] for r in test["responses"]]
    assert [r["question"]["item_id"] for r in again["responses"] if r["flagged"]] == ["x1"]

    done = learner.post(f"/tests/{test['id']}/finish")
    assert done["correct"] == 2
    assert done["results"]["by_topic"] == [
        {"name": "x", "asked": 3, "correct": 1},
        {"name": "y", "asked": 1, "correct": 1},
    ]
    assert all("Secret" in r["feedback"]["solution"]["html"] for r in done["responses"])
    assert learner.post(f"/tests/{test['id']}/finish") == done
    assert sorted(finish_day(learner)) == ["x2", "x3"]


def test_nothing_shows_a_key_while_a_test_runs(learner, course):
    waiting = learner.question()
    test = learner.post("/tests", {"topics": ["x"]})
    learner.answer(waiting, expect=409)
    learner.post(f"/questions/{waiting['id']}/hints", expect=409)
    respond(learner, test, "x1", "right")
    question = test["responses"][0]["question"]
    learner.answer(question, expect=409)
    learner.post(f"/questions/{question['id']}/hints", expect=409)
    learner.post("/practice", {"topics": ["x"]}, expect=404)
    sneaked = {"id": "0" * 32, "question_id": question["id"], "answered_at": "2030-03-01T12:00Z"}
    replies = [
        test,
        learner.get(f"/tests/{test['id']}"),
        learner.get(f"/questions/{question['id']}/hints"),
        learner.post("/answers/batch", {"answers": [sneaked]}),
        *map(learner.get, ["/tests", "/me/export", "/changes", "/today", "/progress"]),
    ]
    for giveaway in ("Secret", "It is not", '"correct": true', '"correct": 1'):
        assert giveaway not in json.dumps(replies)
    pack = learner.post("/packs", {"size": 5, "keep": [question["id"]]})
    assert {each["item_id"] for each in pack["questions"]} == {"y1"}
    assert finish_day(learner) == ["y1"]


def test_the_server_ends_a_test_at_its_deadline(learner, course, clock):
    test = learner.post("/tests", {"seconds_per_question": 10})
    clock.advance(seconds=39)
    respond(learner, test, "x1", "right")
    clock.advance(seconds=1)
    assert "over" in respond(learner, test, "x2", "right", expect=409)["detail"]
    clock.advance(hours=1)
    assert sorted(finish_day(learner)) == ["x2", "x3", "y1"]
    [summary] = learner.list("/tests")
    assert (summary["finished_at"], summary["correct"]) == (test["ends_at"], 1)


def test_results_appear_after_the_deadline_with_no_other_call(learner, course, clock):
    test = learner.post("/tests", {})
    clock.advance(days=2)
    assert learner.get(f"/tests/{test['id']}")["correct"] == 0
    assert {each["study_day"] for each in learner.list("/answers")} == {"2030-03-01"}
    learner.post(f"/answers/{learner.list('/answers')[-1]['id']}/undo", expect=409)


def test_one_test_runs_at_a_time_and_is_its_learners_alone(learner, course, client):
    test = learner.post("/tests", {})
    learner.post("/tests", {}, expect=409)
    other = Person.sign_up(client, "bob@example.com")
    other.get(f"/tests/{test['id']}", expect=404)
    other.post(f"/tests/{test['id']}/finish", expect=404)
    respond(other, test, "x1", "right", expect=404)
    other.post("/tests", {"topics": ["Knitting"]}, expect=404)
    assert learner.get(f"/tests/{test['id']}") == test


@pytest.mark.parametrize("path", ["/answers", "/cards"])
def test_lists_include_a_test_that_has_run_out_of_time(learner, clock, path):
    learner.post("/tests", {"length": 2})
    clock.advance(hours=1)
    assert len(learner.list(path)) == 2
