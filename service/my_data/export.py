"""Everything that is stored about one learner, as one JSON document."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice
from typing import IO, Any

from pydantic_core import to_json
from sqlalchemy import Connection, Row, select

from service.exams import papers
from service.study import history, served
from service.study.desks import Desk
from service.tables import accounts, answers, banks, cards, enrolments, reports, tokens

_QUESTIONS_AT_ONCE = 200


def write(db: Connection, desk: Desk, file: IO[bytes]) -> None:
    """A row at a time, since years of questions would not fit in a worker's memory."""
    created_at = db.scalar(select(accounts.c.created_at).where(accounts.c.id == desk.learner.id))
    details = {"created_at": created_at, "catch_up_until": desk.catch_up_until}
    file.write(b'{"account": ' + to_json(desk.learner.model_dump() | details))
    for name, rows in _lists(db, desk):
        file.write(f',\n"{name}": ['.encode())
        for place, row in enumerate(rows):
            file.write((b",\n" if place else b"\n") + to_json(row))
        file.write(b"\n]")
    file.write(b"}\n")


def _lists(db: Connection, desk: Desk) -> Iterator[tuple[str, Iterable[Any]]]:
    id = desk.learner.id
    devices = select(tokens.c.device.label("name"), *tokens.c["created_at", "last_used_at"])
    devices = devices.where(tokens.c.account_id == id)
    in_order = tokens.c["created_at", "digest"]
    yield "devices", (row._asdict() for row in db.execute(devices.order_by(*in_order)))

    joined = select(banks.c.slug.label("bank"), *enrolments.c["track", "exam_on", "created_at"])
    joined = joined.join_from(enrolments, banks).where(enrolments.c.learner_id == id)
    yield "enrolments", (row._asdict() for row in db.execute(joined.order_by(banks.c.id)))

    rows = db.execute(history.cards_of(id).order_by(cards.c.item_id))
    yield "cards", (_card(row, desk.today) for row in rows)

    rows = db.execute(history.answers_of(id).order_by(answers.c.id))
    yield "answers", map(history.logged_answer, rows)

    yield "questions", _answered_questions(db, id)
    yield "tests", papers.every(db, desk)

    rows = db.execute(select(reports).where(reports.c.learner_id == id).order_by(reports.c.id))
    yield "reports", map(_report, rows)


def _card(row: Row[*tuple[Any, ...]], today: date) -> dict[str, Any]:
    return vars(history.listed_card(row, today)) | {"reset_at": row.reset_at}


def _report(row: Row[*tuple[Any, ...]]) -> dict[str, Any]:
    return {
        "question_id": str(row.serving_id),
        "comment": row.comment,
        "created_at": row.created_at,
    }


def _answered_questions(db: Connection, learner_id: int) -> Iterator[dict[str, Any]]:
    """Only these, or an export would give away the keys of a running test."""
    answered = select(answers.c.serving_id).where(answers.c.learner_id == learner_id).distinct()
    ids = iter(sorted(db.scalars(answered)))
    while some := list(islice(ids, _QUESTIONS_AT_ONCE)):
        servings = served.load(db, some)
        for serving in (servings.of(learner_id, id) for id in some):
            yield vars(serving.question()) | vars(serving.explanation())
