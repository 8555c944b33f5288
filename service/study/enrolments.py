"""Which banks a learner studies. Leaving one keeps its cards and answers."""

import re
from datetime import date, datetime
from typing import Any

from sqlalchemy import Connection, Row, select

from service.banks import built_in, catalogue, syllabus
from service.errors import Invalid, NotFound
from service.statements import insert_if_absent
from service.study.desks import Desk
from service.study.models import Enrolment
from service.tables import banks, enrolments

FURTHEST_EXAM_DAYS = 5 * 366


def join(db: Connection, desk: Desk, slug: str, choices: Enrolment) -> None:
    """Join, or change track and exam date. With no track, the learner studies the whole bank."""
    learner_id, track = desk.learner.id, choices.track
    bank_id = _open_to(db, learner_id, slug)
    if track and track not in (tags := syllabus.tags(db, bank_id)):
        advice = f"Choose from {', '.join(tags)}, or leave" if tags else "Leave"
        raise Invalid(f"body.track: No item in {slug!r} has the tag {track!r}. {advice} it out.")
    if choices.exam_on:
        check_exam_date(choices.exam_on, desk.today)
    enrol(db, learner_id, bank_id, desk.now)
    # An exam date is not lost by a client that only changes the track.
    values = {"track": track} | choices.model_dump(exclude_unset=True)
    theirs = (enrolments.c.learner_id == learner_id, enrolments.c.bank_id == bank_id)
    db.execute(enrolments.update().where(*theirs).values(values))
    desk.agenda = None


def check_exam_date(exam_on: date, today: date) -> None:
    if not 0 <= (exam_on - today).days <= FURTHEST_EXAM_DAYS:
        raise Invalid(f"exam_on: Give a day from today, {today}, to five years ahead.")


def join_by_code(db: Connection, desk: Desk, typed: str) -> str:
    """Join the bank that has this code, and give its slug."""
    bank = bank_with_code(db, typed)
    enrol(db, desk.learner.id, bank.id, desk.now)
    desk.agenda = None
    return str(bank.slug)


def bank_with_code(db: Connection, typed: str) -> Row[*tuple[Any, ...]]:
    code = re.sub(r"[\s-]", "", typed).upper()
    bank = db.execute(select(banks).where(banks.c.join_code == code, banks.c.published)).first()
    if bank is None:
        raise NotFound(
            "No published bank has this join code. Check it with whoever gave it to you."
        )
    return bank


def join_built_in(db: Connection, learner_id: int, now: datetime) -> None:
    """Even while it is a draft, so that the learner has it once it is published again."""
    open_to_all = (banks.c.slug == built_in.SLUG, banks.c.join_code.is_(None))
    if bank_id := db.scalar(select(banks.c.id).where(*open_to_all)):
        enrol(db, learner_id, bank_id, now)


def leave(db: Connection, desk: Desk, slug: str) -> None:
    learner_id, desk.agenda = desk.learner.id, None
    bank_id = select(banks.c.id).where(banks.c.slug == slug).scalar_subquery()
    left = db.execute(
        enrolments.delete().where(
            enrolments.c.learner_id == learner_id, enrolments.c.bank_id == bank_id
        )
    )
    if not left.rowcount:
        _open_to(db, learner_id, slug)  # leaving twice is harmless, but a misspelt slug is an error


def enrol(db: Connection, learner_id: int, bank_id: int, now: datetime) -> None:
    insert_if_absent(db, enrolments, learner_id=learner_id, bank_id=bank_id, created_at=now)


def _open_to(db: Connection, learner_id: int, slug: str) -> int:
    let_in = catalogue.open_to(learner_id)
    bank_id: int | None = db.scalar(select(banks.c.id).where(banks.c.slug == slug, let_in))
    if bank_id is None:
        raise NotFound(f"No open bank is called {slug!r}. GET /api/v1/banks lists them.")
    return bank_id
