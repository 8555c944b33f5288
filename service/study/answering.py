"""Submitting answers. One transaction logs each, moves its card and serves the next question."""

from collections.abc import Sequence

from sqlalchemy import Connection

from service.errors import Problem
from service.study import practice, review, served
from service.study.desks import Desk
from service.study.ledger import Attempt, Ledger, Receipt
from service.study.marking import feedback
from service.study.models import MarkedAnswer, NewAnswer, Practice
from service.study.review import Next


def submit_one(db: Connection, desk: Desk, answer: NewAnswer) -> MarkedAnswer:
    [reply] = submit(db, [Attempt(desk, answer)])
    if isinstance(reply, Problem):
        raise reply
    return reply


def submit(db: Connection, attempts: Sequence[Attempt]) -> list[MarkedAnswer | Problem]:
    """Each attempt is by a different learner. One that is refused does not affect the others."""
    ledger = Ledger(db, attempts, with_texts=True)
    entries = [ledger.enter(attempt) for attempt in attempts]
    ledger.save_cards()

    receipts = [each for each in entries if isinstance(each, Receipt)]
    nexts = {r.desk.learner.id: next_ for r in receipts if (next_ := _outside_review(db, r))}
    in_review = [each.desk for each in receipts if each.desk.learner.id not in nexts]
    for desk, next_ in zip(in_review, review.next_for_each(db, in_review), strict=True):
        nexts[desk.learner.id] = next_

    replies = [
        _reply(each, nexts[each.desk.learner.id]) if isinstance(each, Receipt) else each
        for each in entries
    ]
    ledger.save_log()  # last, since each row notes the question that came next
    return replies


def _outside_review(db: Connection, receipt: Receipt) -> Next | None:
    """What follows a resent answer, or one in practice."""
    desk, answer, choice = receipt.desk, receipt.answer, receipt.serving.practice
    if receipt.resent and (answer.next_serving_id or answer.remaining is not None):
        id = answer.next_serving_id
        return Next(served.find(db, desk.learner.id, id) if id else None, answer.remaining)
    return None if choice is None else practice.next_question(db, desk, Practice(**choice))


def _reply(receipt: Receipt, next_: Next) -> MarkedAnswer:
    answer = receipt.answer
    answer.next_serving_id = next_.serving.id if next_.serving else None
    answer.remaining = next_.remaining
    told = feedback(receipt.serving, receipt.marked)
    return MarkedAnswer(**vars(told), id=answer.client_id, card=receipt.card(), next=next_.shown())
