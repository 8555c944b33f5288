"""Submitting an answer. One transaction logs it, moves its card and serves the next question."""

from collections.abc import Mapping
from datetime import datetime
from random import Random
from typing import Any

from sqlalchemy import Connection, bindparam, select

from service.accounts import registry
from service.errors import Conflict
from service.scheduling import cards, grades
from service.study import card_store, serving
from service.study.marking import Mark, mark
from service.study.models import MarkedAnswer, NewAnswer
from service.study.serving import Serving
from service.tables import answers, servings

_EARLIER = select(answers).where(
    answers.c.learner_id == bindparam("learner"), answers.c.client_id == bindparam("id")
)
_MARK_ANSWERED = (
    servings.update().where(servings.c.id == bindparam("serving")).values(answered=True)
)
_LOG = answers.insert()


def submit(
    db: Connection, learner_id: int, answer: NewAnswer, now: datetime, rng: Random
) -> MarkedAnswer:
    learner = registry.lock(db, learner_id)
    served = serving.find(db, learner_id, answer.question_id)
    if earlier := db.execute(_EARLIER, {"learner": learner_id, "id": answer.id}).first():
        if earlier.serving_id != served.id:
            raise Conflict("This id belongs to an answer to another question. Make a new UUID.")
        return _reply(
            db, served, mark(served, earlier.option_ids, earlier.value), earlier._asdict()
        )

    marked = mark(served, answer.option_ids or [], answer.value)
    today = serving.today(learner, now)
    card = card_store.load(db, learner_id, served.item_id)
    if card and served.answered:
        grade = None  # a second device's answer is kept, but the schedule has already moved
    else:
        grade = grades.grade(
            attempted=marked.attempted,
            correct=marked.correct,
            confidence=answer.confidence,
            hinted=served.hints_taken > 0,
        )
        card = cards.answer(card, grade, today)
        card_store.save(db, learner_id, served, card)
        db.execute(_MARK_ANSWERED, {"serving": served.id})

    next_serving_id, remaining = serving.serve_next(db, learner, now, rng)
    logged = {
        "learner_id": learner_id,
        "client_id": answer.id,
        "serving_id": served.id,
        "option_ids": answer.option_ids or [],
        "value": answer.value,
        "confidence": answer.confidence,
        "correct": marked.correct,
        "mistakes": marked.diagnosis.mistakes if marked.diagnosis else [],
        "grade": grade,
        "answered_at": now,
        "study_day": today,
        **vars(card.schedule),
        "due_on": card.due_on,
        "next_serving_id": next_serving_id,
        "remaining": remaining,
    }
    db.execute(_LOG, logged)
    return _reply(db, served, marked, logged)


def _reply(
    db: Connection, served: Serving, marked: Mark, logged: Mapping[str, Any]
) -> MarkedAnswer:
    """Made from the log's row alone, so that it is the same whenever the answer is sent."""
    return MarkedAnswer(
        id=logged["client_id"],
        correct=logged["correct"],
        diagnosis=marked.diagnosis,
        options=served.options,
        right_value=key.shown() if (key := served.rendered.numeric) else None,
        solution=served.rendered.solution,
        card=card_store.shown(logged, served.source),
        next=serving.review_of(
            db, logged["learner_id"], logged["next_serving_id"], logged["remaining"]
        ),
    )
