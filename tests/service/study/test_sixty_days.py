"""A simulated learner, against a model of the rules that shares no code with the service."""

from datetime import date, timedelta
from random import Random

from fastapi.testclient import TestClient

from service import startup
from service.app import create_app
from service.settings import Settings
from tests.service.scheduling.reference import GRADES, Model
from tests.service.study.course import item, option_text, study_only

FAMILIES = ["neuron-output", "mlp-param-count", "gd-update"]


def study(learner, database, model, today, rng):
    due = {name for name, day in model.due.items() if day <= today}
    known, unsettled, seen = set(model.due), set(), set()
    question = learner.question()
    while question:
        name = question["item_id"]
        assert name in unsettled if name in seen else name in due or name not in known
        [grade] = rng.choices(list(GRADES), weights=[5, 9, 2, 1, 2, 1])
        text = option_text(database, question, correct=grade > 1) if grade else None
        reply = learner.answer(question, text, confidence=GRADES[grade])
        model.answer(name, grade, today)
        seen.add(name)
        (unsettled.add if grade < 4 else unsettled.discard)(name)
        question = reply["next"]["question"]
    assert due <= seen
    assert not unsettled
    assert len(seen - known) == min(4, 23 - len(known))


def test_sixty_days_with_restarts(learner, admin, database, database_url, clock):
    fixed = [item(f"q{n}", topic=f"Topic {n % 3}") for n in range(20)]
    study_only(learner, admin, [{"family": each} for each in FAMILIES] + fixed)
    learner.patch("/me", {"timezone": "America/New_York", "new_per_day": 4})
    model, rng = Model(), Random(60)

    for fortnight in range(4):  # the clocks go forward on 10 March
        startup.prepare(database, clock.now)
        with TestClient(create_app(Settings(database_url=database_url), clock)) as learner.client:
            for day in range(15 * fortnight, 15 * fortnight + 15):
                today = date(2030, 3, 1) + timedelta(day)
                clock.set(f"{today}T09:00Z")
                clock.advance(hours=rng.uniform(0, 22.9))
                if rng.random() > 0.15:
                    study(learner, database, model, today, rng)

            cards = learner.list("/cards")
            log = [(a["item_id"], a["grade"], a["study_day"]) for a in learner.list("/answers")]
            assert model.same_as(cards)
            assert log == model.log
    assert len(cards) == 23
    assert len(log) > 150
