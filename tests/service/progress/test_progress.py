from datetime import date

import pytest

from service.progress.calendar import streak
from tests.service.study.course import finish_day, item, study_only


@pytest.mark.parametrize(
    ("studied", "days", "longest"),
    [([], 0, 0), ([10], 1, 1), ([8, 9], 2, 2), ([7, 8], 0, 2), ([1, 2, 3, 9, 10], 2, 3)],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(studied, days, longest):
    found = streak([date(2030, 3, day) for day in studied], date(2030, 3, 10))
    assert (found.days, found.longest_days) == (days, longest)


def test_two_days_of_study(learner, admin, clock):
    study_only(learner, admin, [item("a", "x"), item("b", "x"), item("c", "x"), item("d")])
    learner.patch("/me", {"new_per_day": 0})
    assert learner.get("/progress")["retention"] == {"reviews": 0, "recalled": 0}
    learner.patch("/cards/course/d", {"suspended": True})
    learner.patch("/me", {"new_per_day": 2})
    finish_day(learner)
    clock.advance(days=1)
    learner.answer(learner.question(), "right")
    learner.answer(question := learner.question(), "wrong")
    learner.answer(question, "right")  # from a second device
    learner.post(f"/answers/{learner.answer(learner.question())['id']}/undo")

    today = learner.get("/today")
    assert (today["answers"], today["correct"], today["streak"]["days"]) == (2, 1, 2)
    assert today["left"] == {"reviews": 0, "new": 1, "repeats": 1}

    finish_day(learner)
    progress = learner.get("/progress")
    assert [tuple(day.values()) for day in progress["calendar"]] == [
        ("2030-03-01", 2, 2),
        ("2030-03-02", 4, 3),
    ]
    assert progress["retention"] == {"reviews": 2, "recalled": 1}
    due = {day["due_on"]: day["cards"] for day in progress["forecast"] if day["cards"]}
    assert due == {"2030-03-03": 2, "2030-03-08": 1}
    assert [tuple(topic.values()) for topic in progress["topics"]] == [
        ("course", "x", 3, 3, 0, 6, 5),
        ("course", None, 1, 0, 0, 0, 0),
    ]
    clock.advance(days=40)
    progress = learner.get("/progress")
    assert (progress["forecast"][0]["cards"], progress["retention"]["reviews"]) == (3, 0)
    finish_day(learner)
    assert learner.get("/progress")["retention"] == {"reviews": 3, "recalled": 3}


def test_a_backlog_after_a_break_can_be_spread_over_some_days(learner, admin, clock):
    study_only(learner, admin, [item(f"q{n}") for n in range(61)])
    learner.patch("/me", {"new_per_day": 60})
    finish_day(learner)
    assert learner.get("/today")["catch_up_offer"] is None
    clock.advance(days=20)
    assert learner.get("/today")["catch_up_offer"] == {"backlog": 60, "days": 3}
    learner.put("/catch-up", {"days": 3})
    assert learner.get("/today")["catch_up_until"] == "2030-03-23"
    assert learner.get("/reviews/next")["remaining"] == 20
    learner.delete("/catch-up")
    assert learner.get("/reviews/next")["remaining"] == 61
