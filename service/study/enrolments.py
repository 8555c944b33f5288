"""Which banks a learner studies. Leaving one keeps its cards and answers."""

import re
from datetime import datetime

from sqlalchemy import Connection, select

from service.banks import built_in, catalogue, syllabus
from service.database import insert_if_absent
from service.errors import Invalid, NotFound
from service.tables import banks, enrolments


def join(db: Connection, learner_id: int, slug: str, track: str | None, now: datetime) -> None:
    """Join, or change track. With no track, the learner studies the whole bank."""
    bank_id = _open_to(db, learner_id, slug)
    if track and track not in (tags := syllabus.tags(db, bank_id)):
        choices = f"Choose from {', '.join(tags)}, or leave" if tags else "Leave"
        raise Invalid(f"body.track: No item in {slug!r} has the tag {track!r}. {choices} it out.")
    _enrol(db, learner_id, bank_id, now)
    theirs = (enrolments.c.learner_id == learner_id, enrolments.c.bank_id == bank_id)
    db.execute(enrolments.update().where(*theirs).values(track=track))


def join_by_code(db: Connection, learner_id: int, typed: str, now: datetime) -> str:
    """Join the bank that has this code, and give its slug."""
    code = re.sub(r"[\s-]", "", typed).upper()
    bank = db.execute(select(banks).where(banks.c.join_code == code, banks.c.published)).first()
    if bank is None:
        raise NotFound(
            "No published bank has this join code. Check it with whoever gave it to you."
        )
    _enrol(db, learner_id, bank.id, now)
    return str(bank.slug)


def join_built_in(db: Connection, learner_id: int, now: datetime) -> None:
    """Even while it is a draft, so that the learner has it once it is published again."""
    open_to_all = (banks.c.slug == built_in.SLUG, banks.c.join_code.is_(None))
    if bank_id := db.scalar(select(banks.c.id).where(*open_to_all)):
        _enrol(db, learner_id, bank_id, now)


def leave(db: Connection, learner_id: int, slug: str) -> None:
    bank_id = select(banks.c.id).where(banks.c.slug == slug).scalar_subquery()
    left = db.execute(
        enrolments.delete().where(
            enrolments.c.learner_id == learner_id, enrolments.c.bank_id == bank_id
        )
    )
    if not left.rowcount:
        _open_to(db, learner_id, slug)  # leaving twice is harmless, but a misspelt slug is an error


def _enrol(db: Connection, learner_id: int, bank_id: int, now: datetime) -> None:
    insert_if_absent(db, enrolments, learner_id=learner_id, bank_id=bank_id, created_at=now)


def _open_to(db: Connection, learner_id: int, slug: str) -> int:
    let_in = catalogue.open_to(learner_id)
    bank_id: int | None = db.scalar(select(banks.c.id).where(banks.c.slug == slug, let_in))
    if bank_id is None:
        raise NotFound(f"No open bank is called {slug!r}. GET /api/v1/banks lists them.")
    return bank_id
