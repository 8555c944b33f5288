"""Whose answers a bank's figures are worked out from: everyone's, unless that would take too long.

Figures are read from the log each time, so they are right after an undo, a late upload or a deleted
account. The sample bounds that reading, however large the class.
"""

from datetime import datetime
from hashlib import sha256

from sqlalchemy import Connection, func, select

from service.tables import cards, desks, items
from service.teaching.models import Sample

FEWEST_LEARNERS, MOST_LEARNERS = 20, 2000
MOST_REVISIONS = 300_000
"""A desk's revision goes up by two with each answer, so it tells how much there is to read."""


def draw(
    db: Connection, bank_id: int, since: datetime | None = None
) -> tuple[list[int], Sample | None]:
    """The ids of learners who have studied a bank, with a `Sample` if some are left out."""
    revisions = _learners(db, bank_id, since)
    drawn, to_read = list[int](), 0
    # The order is fixed, so that pages agree, and says nothing of when a learner joined.
    for id in sorted(revisions, key=lambda id: sha256(id.to_bytes(8)).digest()):
        if len(drawn) >= (MOST_LEARNERS if to_read < MOST_REVISIONS else FEWEST_LEARNERS):
            return drawn, Sample(learners=len(drawn), out_of=len(revisions))
        drawn.append(id)
        to_read += revisions[id]
    return drawn, None


def _learners(db: Connection, bank_id: int, since: datetime | None) -> dict[int, int]:
    in_bank = items.c.bank_id == bank_id
    first, last = db.execute(
        select(func.min(items.c.id), func.max(items.c.id)).where(in_bank)
    ).one()
    if first is None:
        return {}
    # The range skips a learner's other cards unread. With EXISTS, Postgres may read them all.
    card = (
        select(cards.c.item_id)
        .where(cards.c.learner_id == desks.c.learner_id, cards.c.item_id.between(first, last))
        .where(select(in_bank).where(items.c.id == cards.c.item_id).scalar_subquery())
        .where(cards.c.answered_at >= since if since else cards.c.answered_at.is_not(None))
        .limit(1)
        .scalar_subquery()
    )
    return dict(
        db.execute(select(*desks.c["learner_id", "revision"]).where(card.is_not(None))).all()
    )
