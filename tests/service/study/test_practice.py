from sqlalchemy import select

from service.tables import questions, servings
from tests.service.study.course import finish_day, item, study_only


def practise(learner, choice, count):
    asked = [learner.post("/practice", choice)["question"]]
    while len(asked) < count:
        asked.append(learner.answer(asked[-1], "right")["next"]["question"])
    return [question["item_id"] for question in asked]


def test_practice_goes_on_after_the_days_review_and_keeps_to_its_topic(learner, admin):
    study_only(learner, admin, [item(name, topic=name[0]) for name in ("x1", "x2", "x3", "y1")])
    finish_day(learner)
    before = learner.list("/cards")
    asked = practise(learner, {"topics": ["x"]}, 15)
    assert set(asked) == {"x1", "x2", "x3"}
    assert learner.list("/cards") == before
    assert learner.question() is None


def test_practice_leaves_the_waiting_review_question_alone(learner, admin):
    study_only(learner, admin, [item("a", topic="x"), item("b", topic="y")])
    waiting = learner.question()
    practise(learner, {"topics": ["y"]}, 2)
    assert learner.get("/reviews/next") == {"question": waiting, "remaining": 1}


def test_an_item_missed_in_practice_comes_back_in_review(learner, admin, clock):
    study_only(learner, admin, [item("a")])
    for _ in range(2):
        clock.advance(days=1)
        finish_day(learner)
    reply = learner.answer(learner.post("/practice", {})["question"], "wrong")
    assert (reply["card"]["due_on"], reply["next"]["remaining"]) == ("2030-03-04", None)
    assert finish_day(learner) == ["a"]


def test_any_track_can_be_practised(learner, admin):
    study_only(learner, admin, [item("a") | {"tags": ["one"]}, item("b") | {"tags": ["two"]}])
    learner.put("/enrolments/course", {"track": "one"})
    assert practise(learner, {}, 3) == ["a"] * 3
    assert practise(learner, {"track": "two"}, 3) == ["b"] * 3


def test_a_tier_can_be_chosen(learner, database):
    id = learner.post("/practice", {"tier": 3})["question"]["id"]
    with database.read() as db:
        assert (
            db.scalar(select(questions.c.tier).join(servings).where(servings.c.id == int(id))) == 3
        )


def test_a_choice_that_nothing_fits_says_so(learner):
    for choice in ({"topics": ["Knitting"]}, {"bank": "none"}, {"mistake": "no-such-mistake"}):
        assert "syllabus" in learner.post("/practice", choice, expect=404)["detail"]
