"""The next question of the day's review."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from service.study import course, served, serving
from service.study.desks import Desk
from service.study.models import NextReview
from service.study.served import Serving


class Next(NamedTuple):
    serving: Serving | None
    remaining: int | None

    def shown(self) -> NextReview:
        question = self.serving.question() if self.serving else None
        return NextReview(question=question, remaining=self.remaining)


def next_review(db: Connection, desk: Desk) -> NextReview:
    [next_] = next_for_each(db, [desk])
    return next_.shown()


def next_for_each(db: Connection, desks: Sequence[Desk]) -> list[Next]:
    """The question that each learner already has waiting, or else a fresh one."""
    chosen, orders = {}, []
    for desk in desks:
        agenda = course.agenda(db, desk)
        if desk.waiting_item_id in agenda and (waiting := _still_waiting(db, desk)):
            chosen[desk.learner.id] = waiting
        elif agenda.first:
            orders.append(serving.Order(desk, agenda.first))
    for order, fresh in zip(orders, serving.serve(db, orders), strict=True):
        chosen[fresh.learner_id] = fresh
        order.desk.waiting_serving_id, order.desk.waiting_item_id = fresh.id, fresh.item_id
    return [Next(chosen.get(desk.learner.id), course.agenda(db, desk).remaining) for desk in desks]


def _still_waiting(db: Connection, desk: Desk) -> Serving | None:
    waiting = served.find(db, desk.learner.id, desk.waiting_serving_id or 0)
    if waiting.typed != serving.is_typed(waiting.rendered, desk.learner.typed_answers):
        return None
    # A question may be on a screen today. From tomorrow, a correction to its item replaces it.
    return None if waiting.outdated and desk.day_of(waiting.served_at) != desk.today else waiting
