"""The end of a timed test, when its responses become answers and move their cards."""

from uuid import UUID

from sqlalchemy import Connection, select

from service.errors import Problem
from service.study.desks import Desk
from service.study.ledger import Attempt, Ledger
from service.study.models import NewAnswer
from service.tables import responses, timed_tests


def running_id(db: Connection, desk: Desk) -> int | None:
    running = (timed_tests.c.learner_id == desk.learner.id) & timed_tests.c.finished_at.is_(None)
    return db.scalar(select(timed_tests.c.id).where(running)) if desk.test_ends_at else None


def finish_running(db: Connection, desk: Desk) -> None:
    """A question with no response counts as "I don't know", so it comes back in review too."""
    test_id = running_id(db, desk)
    finished_at = min(desk.now, desk.test_ends_at or desk.now)
    query = select(responses).where(responses.c.test_id == test_id).order_by(responses.c.position)
    rows = db.execute(query).all()
    # They share one time, so their ids decide their order.
    ids = sorted(UUID(int=desk.rng.getrandbits(128), version=4) for _ in rows)
    attempts = [
        Attempt(
            desk,
            NewAnswer(
                id=id,
                question_id=str(row.serving_id),
                option_ids=row.option_ids,
                value=row.value,
            ),
            answered_at=finished_at,
            test_id=test_id,
        )
        for id, row in zip(ids, rows, strict=True)
    ]
    ledger = Ledger(db, attempts, with_texts=False)
    for attempt in attempts:
        if isinstance(refusal := ledger.enter(attempt), Problem):
            raise refusal
    ledger.save_cards()
    ledger.save_log()
    this = timed_tests.update().where(timed_tests.c.id == test_id)
    db.execute(this.values(finished_at=finished_at))
    desk.test_ends_at = desk.agenda = None
