"""Putting a question to a learner, and finding it again exactly as it was shown."""

from dataclasses import dataclass
from datetime import date, datetime
from random import Random
from string import ascii_lowercase
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, select

from service.accounts import registry
from service.accounts.models import Account
from service.errors import NotFound
from service.scheduling.days import study_day
from service.scheduling.queue import Entry, Queue
from service.study import pool
from service.study.models import MarkedOption, NextReview, Option, Question, ValueFormat
from service.study.rendering import Rendered
from service.study.shuffling import option_order
from service.study.today import load_queue, recent_topics
from service.tables import banks, items, questions, servings

SOURCE = (
    banks.c.slug.label("bank"),
    items.c.name.label("item_name"),
    func.nullif(items.c.topic, "").label("topic"),
)
"""The columns that `source` reads."""

_mine = servings.c.learner_id == bindparam("learner")
_FIND = (
    select(servings, questions.c.content, *SOURCE)
    .select_from(servings.join(questions).join(items, servings.c.item_id == items.c.id).join(banks))
    .where(_mine, servings.c.id == bindparam("id"))
)
_latest_id = select(servings.c.id).where(_mine).order_by(servings.c.id.desc()).limit(1)
_WAITING = (
    select(servings, questions.c.version, questions.c.content)
    .join(questions)
    .where(
        _mine, servings.c.id == _latest_id.correlate(None).scalar_subquery(), ~servings.c.answered
    )
)
_INSERT = servings.insert().returning(servings.c.id)


def source(row: Row[*tuple[Any, ...]]) -> dict[str, Any]:
    return {"bank": row.bank, "item_id": row.item_name, "topic": row.topic}


@dataclass(frozen=True)
class Serving:
    id: int
    item_id: int
    typed: bool
    hints_taken: int
    answered: bool
    source: dict[str, Any]
    rendered: Rendered
    options: list[MarkedOption]
    """In the order shown. An id is only the option's place, so it says nothing of the key."""

    def question(self) -> Question:
        key = self.rendered.numeric
        return Question(
            id=str(self.id),
            stem=self.rendered.stem,
            figure=self.rendered.figure,
            options=[] if self.typed else [Option(id=o.id, text=o.text) for o in self.options],
            value_format=ValueFormat.of(key) if key else None,
            multiple=self.rendered.multiple,
            hint_count=len(self.rendered.hints),
            **self.source,
        )


def find(db: Connection, learner_id: int, question_id: int | str) -> Serving:
    text = str(question_id)
    possible = text.isascii() and text.isdigit() and len(text) <= 18
    row = db.execute(_FIND, {"learner": learner_id, "id": int(text)}).first() if possible else None
    if row is None:
        raise NotFound("You were not served this question. Get one from GET /api/v1/reviews/next.")
    rendered = Rendered.model_validate(row.content)
    options = [
        MarkedOption(id=letter, **vars(rendered.options[index]))
        for letter, index in zip(ascii_lowercase, row.option_order, strict=False)
    ]
    return Serving(
        row.id,
        row.item_id,
        row.typed,
        row.hints_taken,
        row.answered,
        source(row),
        rendered,
        options,
    )


def next_review(db: Connection, learner_id: int, now: datetime, rng: Random) -> NextReview:
    learner = registry.lock(db, learner_id)
    return review_of(db, learner_id, *serve_next(db, learner, now, rng))


def serve_next(
    db: Connection, learner: Account, now: datetime, rng: Random
) -> tuple[int | None, int]:
    """The id of the serving to answer next, and how many remain. The learner must be locked."""
    queue = load_queue(db, learner, today(learner, now))
    latest = db.execute(_WAITING, {"learner": learner.id}).first()
    if latest and _still_waiting(latest, queue, learner, now):
        return latest.id, queue.remaining
    entry = queue.pick(recent_topics(db, learner.id))
    return entry and _serve(db, learner, entry, now, rng), queue.remaining


def review_of(
    db: Connection, learner_id: int, serving_id: int | None, remaining: int
) -> NextReview:
    question = find(db, learner_id, serving_id).question() if serving_id else None
    return NextReview(question=question, remaining=remaining)


def today(learner: Account, now: datetime) -> date:
    return study_day(now, learner.timezone, learner.day_starts_at_hour)


def _still_waiting(
    latest: Row[*tuple[Any, ...]], queue: Queue, learner: Account, now: datetime
) -> bool:
    entry = queue.find(latest.item_id)
    if entry is None or latest.typed != _typed(learner, latest.content):
        return False
    # A question may be on a screen today. From tomorrow, a correction to its item replaces it.
    return entry.version == latest.version or today(learner, latest.served_at) == today(
        learner, now
    )


def _typed(learner: Account, content: dict[str, Any]) -> bool:
    return content["numeric"] is not None and (learner.typed_answers or not content["options"])


def _serve(db: Connection, learner: Account, entry: Entry, now: datetime, rng: Random) -> int:
    question = pool.fresh_question(db, learner.id, entry)
    texts = [option["text"]["markdown"] for option in question.content["options"]]
    serving = {
        "learner_id": learner.id,
        "item_id": entry.item_id,
        "question_id": question.id,
        "option_order": option_order(texts, rng),
        "typed": _typed(learner, question.content),
        "hints_taken": 0,
        "answered": False,
        "served_at": now,
    }
    serving_id: int = db.execute(_INSERT, serving).scalar_one()
    return serving_id
