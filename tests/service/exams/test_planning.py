from datetime import date

from tests.service.study.course import finish_day, item, study_only

PLAN = "/enrolments/course/plan"


def test_a_learner_is_told_the_load_and_then_meets_every_card_before_the_day(learner, admin, clock):
    names = {f"q{n}" for n in range(12)}
    study_only(learner, admin, [item(name) for name in names])
    learner.patch("/me", {"new_per_day": 2})
    learner.put("/enrolments/course", {"exam_on": "2030-03-25"})
    plan = learner.get(PLAN)
    assert plan["can_be_met"]

    loads, in_final_pass = [], set()
    while clock.now.date() < date(2030, 3, 25):
        asked = finish_day(learner)
        loads.append(len(asked))
        in_final_pass.update(asked if str(clock.now.date()) >= plan["pass_starts_on"] else ())
        clock.advance(days=1)
    assert in_final_pass == names
    assert loads == plan["expected"]
    assert max(loads) <= plan["daily_load"]

    clock.advance(days=200)
    assert set(finish_day(learner)) == names


def test_a_date_that_cannot_be_met_says_what_would_meet_it(learner, admin):
    study_only(learner, admin, [item(f"q{n}") for n in range(12)])
    learner.patch("/me", {"new_per_day": 2})
    plan = learner.get(PLAN, params={"exam_on": "2030-03-04"})
    assert (plan["can_be_met"], plan["new_per_day_needed"]) == (False, 4)
    assert "cannot be ready" in plan["message"]
    learner.patch("/me", {"new_per_day": 4})
    assert learner.get(PLAN, params={"exam_on": "2030-03-04"})["can_be_met"]
    assert "no exam date" in learner.get(PLAN, expect=404)["detail"]


def test_a_date_stays_until_it_is_removed_and_is_never_in_the_past(learner):
    path = "/enrolments/neural-networks"
    learner.put(path, {"exam_on": "2030-06-01"})
    learner.put(path, {"track": "frm"})
    for wrong in ("2030-02-28", "2300-06-01", "1 June"):
        assert "exam_on" in learner.put(path, {"exam_on": wrong}, expect=422)["detail"]
    assert learner.get("/banks/neural-networks")["exam_on"] == "2030-06-01"
    learner.put(path, {"exam_on": None})
    assert learner.get("/banks/neural-networks")["exam_on"] is None


def test_another_track_can_be_tried_before_it_is_chosen(learner, admin):
    study_only(learner, admin, [item("a") | {"tags": ["one"]}, item("b"), item("c")])
    learner.put("/enrolments/course", {"track": "one"})
    trial = {"exam_on": "2030-04-01"}
    assert learner.get(PLAN, params=trial)["daily_load"] == 3
    assert learner.get(PLAN, params=trial | {"track": "one"})["daily_load"] == 1
    learner.put("/enrolments/course", trial)
    assert learner.get(PLAN, params={"track": "one"})["daily_load"] == 1
