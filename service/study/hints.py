"""Hints: the worked solution, a step at a time, short of the step that gives the answer."""

from dataclasses import replace

from sqlalchemy import Connection

from service.errors import Conflict
from service.markup import render
from service.study import course, served
from service.study.desks import Desk
from service.study.models import Hints
from service.study.served import Serving
from service.tables import servings


def take(db: Connection, desk: Desk, question_id: str) -> Hints:
    serving = served.find(db, desk.learner.id, question_id)
    if serving.test_id:
        raise Conflict("A question in a timed test has no hints.")
    course.refuse_if_in_test(db, desk, serving.item_id)
    if serving.hints_taken < len(serving.rendered.hints):
        serving = replace(serving, hints_taken=serving.hints_taken + 1)
        this = servings.update().where(servings.c.id == serving.id)
        db.execute(this.values(hints_taken=serving.hints_taken))
    return taken(serving)


def taken(serving: Serving) -> Hints:
    steps = [] if serving.test_id else serving.rendered.hints
    return Hints(
        hints=[render(step) for step in steps[: serving.hints_taken]],
        remaining=len(steps) - serving.hints_taken,
    )
