"""Submitting an answer. One transaction logs it, moves its card and serves the next question."""

from sqlalchemy import Connection

from service.study import course, practice, review, served
from service.study.desks import Desk
from service.study.ledger import Attempt, Ledger
from service.study.marking import feedback
from service.study.models import MarkedAnswer, NewAnswer, Practice
from service.study.review import Next


def submit(db: Connection, desk: Desk, new: NewAnswer) -> MarkedAnswer:
    attempt = Attempt(desk, new)
    ledger = Ledger(db, [attempt])
    receipt = ledger.enter(attempt)
    if not receipt.resent:
        course.refuse_if_in_test(db, desk, receipt.serving.item_id)
    ledger.save_cards()
    answer, choice = receipt.answer, receipt.serving.practice
    if receipt.resent and (answer.next_serving_id or answer.remaining is not None):
        id = answer.next_serving_id
        next_ = Next(served.find(db, desk.learner.id, id) if id else None, answer.remaining)
    elif choice is not None:
        next_ = practice.next_question(db, desk, Practice(**choice))
    else:
        [next_] = review.next_for_each(db, [desk])
    answer.next_serving_id = next_.serving.id if next_.serving else None
    answer.remaining = next_.remaining
    ledger.save_log()
    told = feedback(receipt.serving, receipt.marked)
    return MarkedAnswer(**vars(told), id=new.id, card=receipt.card(), next=next_.shown())
