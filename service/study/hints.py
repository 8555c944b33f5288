"""Hints: the worked solution, a step at a time, short of the step that gives the answer."""

from dataclasses import replace

from sqlalchemy import Connection

from service.accounts import registry
from service.markup import render
from service.study import serving
from service.study.models import Hints
from service.study.serving import Serving
from service.tables import servings


def take(db: Connection, learner_id: int, question_id: str) -> Hints:
    registry.lock(db, learner_id)
    served = serving.find(db, learner_id, question_id)
    # After the answer, the count is part of the history that its grade came from.
    if not served.answered and served.hints_taken < len(served.rendered.hints):
        served = replace(served, hints_taken=served.hints_taken + 1)
        this = servings.update().where(servings.c.id == served.id)
        db.execute(this.values(hints_taken=served.hints_taken))
    return taken(served)


def taken(served: Serving) -> Hints:
    steps = served.rendered.hints
    return Hints(
        hints=[render(step) for step in steps[: served.hints_taken]],
        remaining=len(steps) - served.hints_taken,
    )
