"""Answers that were given offline. Each is marked again, and stands or falls on its own."""

from sqlalchemy import Connection

from service.errors import Problem
from service.offline.models import Batch, BatchResults, Malformed, Result
from service.study.desks import Desk
from service.study.ledger import Attempt, Ledger, Receipt


def upload(db: Connection, desk: Desk, batch: Batch) -> BatchResults:
    results, attempts = {}, {}
    for place, each in enumerate(batch.answers):
        if isinstance(each, Malformed):
            results[place] = Result(id=each.id, status="refused", detail=each.detail)
        else:
            attempts[place] = Attempt(desk, each, each.answered_at, each.hints_taken)

    ledger = Ledger(db, list(attempts.values()))
    receipts = {}
    # Any order gives the same cards, but this one seldom needs a replay.
    for place in sorted(attempts, key=lambda place: batch.answers[place].answered_at):
        try:
            receipts[place] = ledger.enter(attempts[place])
        except Problem as problem:
            id, detail = str(attempts[place].answer.id), str(problem).removeprefix("body.")
            results[place] = Result(id=id, status="refused", detail=detail)
    ledger.save_cards()
    ledger.save_log()
    results |= {place: _result(receipt) for place, receipt in receipts.items()}
    return BatchResults(results=[results[place] for place in sorted(results)])


def _result(receipt: Receipt) -> Result:
    return Result(
        id=str(receipt.answer.client_id),
        status="duplicate" if receipt.resent else "accepted",
        correct=receipt.answer.correct,
        answered_at=receipt.answer.answered_at,
        card=receipt.card(),
    )
