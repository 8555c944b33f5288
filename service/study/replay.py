"""From answers to a card. Whatever order they arrive in, they count in the order of their times."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import date, datetime
from typing import Any, Self
from uuid import UUID

from sqlalchemy import Connection, Row, bindparam, select

from service.scheduling import cards, grades
from service.scheduling.grades import Confidence
from service.study.card_store import StoredCard
from service.study.desks import Desk
from service.tables import answers, servings

_HISTORY = (
    select(answers)
    .join(servings)
    .where(servings.c.learner_id == bindparam("learner"), servings.c.item_id == bindparam("item"))
)
_REGRADE = answers.update().where(
    answers.c.learner_id == bindparam("learner"), answers.c.client_id == bindparam("client")
)


@dataclass
class Answer:
    """A row of the log."""

    learner_id: int
    client_id: UUID
    serving_id: int
    option_ids: list[str]
    value: str | None
    confidence: Confidence | None
    hints_taken: int
    correct: bool
    mistakes: list[str]
    answered_at: datetime
    study_day: date
    revision: int
    grade: int | None = None
    undone: bool = False
    interval_days: int | None = None
    ease_percent: int | None = None
    repetitions: int | None = None
    lapses: int | None = None
    due_on: date | None = None
    next_serving_id: int | None = None
    remaining: int | None = None

    @property
    def occasion(self) -> tuple[int, date]:
        """Of the answers to one question on one day, only the first counts: it showed the key."""
        return self.serving_id, self.study_day

    @classmethod
    def of(cls, row: Row[*tuple[Any, ...]]) -> Self:
        return cls(*(getattr(row, each.name) for each in fields(cls)))


def apply(stored: StoredCard, answer: Answer) -> None:
    """Grade an answer that counts, and move its card on by it."""
    answer.grade = grades.grade(
        attempted=bool(answer.option_ids or answer.value),
        correct=answer.correct,
        confidence=answer.confidence,
        hinted=answer.hints_taken > 0,
    )
    stored.answered_at = answer.answered_at
    if stored.reset_at is None or answer.answered_at > stored.reset_at:
        stored.card = cards.answer(stored.card, answer.grade, answer.study_day)
        stored.mistakes = answer.mistakes


def replay(db: Connection, desk: Desk, stored: StoredCard, unlogged: Sequence[Answer] = ()) -> None:
    """Work a card out again from all its answers."""
    rows = db.execute(_HISTORY, {"learner": stored.learner_id, "item": stored.item_id})
    logged = [(Answer.of(row), row.grade) for row in rows]
    history = [*(answer for answer, _ in logged), *unlogged]

    stored.card, stored.mistakes, stored.answered_at = None, [], None
    answered = set[tuple[int, date]]()
    for answer in sorted(history, key=lambda each: (each.answered_at, each.client_id)):
        answer.grade = None
        if not answer.undone and answer.occasion not in answered:
            answered.add(answer.occasion)
            apply(stored, answer)
    stored.revision = desk.revise()
    desk.agenda = None

    for answer, before in logged:
        if answer.grade != before:
            which = {"learner": answer.learner_id, "client": answer.client_id}
            db.execute(_REGRADE, which | {"grade": answer.grade, "revision": desk.revise()})
