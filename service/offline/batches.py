"""Answers that were given offline. Each is marked again, and stands or falls on its own."""

from sqlalchemy import Connection

from service.errors import Problem
from service.offline.models import Batch, BatchResults, Malformed, Result
from service.study.desks import Desk
from service.study.ledger import Attempt, Ledger, Receipt


def upload(db: Connection, desk: Desk, batch: Batch) -> BatchResults:
    results, attempts = dict[int, Result](), {}
    for place, each in enumerate(batch.answers):
        if isinstance(each, Malformed):
            results[place] = Result(id=each.id, status="refused", detail=each.detail)
        else:
            attempts[place] = Attempt(desk, each, each.answered_at, each.hints_taken)

    ledger = Ledger(db, list(attempts.values()), with_texts=False)
    # Any order gives the same cards, but this one seldom needs a replay.
    in_time_order = sorted(attempts, key=lambda place: batch.answers[place].answered_at)
    entries = {place: ledger.enter(attempts[place]) for place in in_time_order}
    ledger.save_cards()
    ledger.save_log()
    results |= {place: _result(attempts[place], entry) for place, entry in entries.items()}
    return BatchResults(results=[results[place] for place in sorted(results)])


def _result(attempt: Attempt, receipt: Receipt | Problem) -> Result:
    id = str(attempt.answer.id)
    if isinstance(receipt, Problem):
        return Result(id=id, status="refused", detail=str(receipt).removeprefix("body."))
    return Result(
        id=id,
        status="duplicate" if receipt.resent else "accepted",
        correct=receipt.answer.correct,
        answered_at=receipt.answer.answered_at,
        card=receipt.card(),
    )
