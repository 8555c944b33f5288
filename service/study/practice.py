"""Free practice and drills: questions beyond the day's queue. They count like any other."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection

from service.banks.generating import family_of
from service.errors import NotFound
from service.study import course, serving
from service.study.desks import Desk
from service.study.models import NextReview, Practice
from service.study.review import Next
from service.tables import cards, items

LEAST_RECENT = 5
"""The next item is drawn from this many that have gone longest without an answer."""


def start(db: Connection, desk: Desk, choice: Practice) -> NextReview:
    next_ = next_question(db, desk, choice)
    if next_.serving is None:
        raise NotFound(
            "None of the items that you study fits this choice. Check it against the bank's "
            "syllabus and GET /api/v1/mistakes. Items in a running timed test are held back."
        )
    return next_.shown()


def next_question(db: Connection, desk: Desk, choice: Practice) -> Next:
    held = course.in_running_test(db, desk)
    query = course.selected(choice).where(items.c.id.not_in(held))
    query = query.order_by(cards.c.answered_at.nulls_first(), items.c.position, items.c.id)
    who = {"learner": desk.learner.id}
    if choice.mistake:
        rows = db.execute(course.only_generators(query), who)
        fitting = [row.id for row in rows if _can_tempt(row.content, choice.mistake)]
    else:
        fitting = list(db.scalars(query.limit(2 * LEAST_RECENT), who))
    if not fitting:
        return Next(None, None)
    # Never from the later half, so that a small topic does not ask one item twice in a row.
    item_id = desk.rng.choice(fitting[: min(LEAST_RECENT, (len(fitting) + 1) // 2)])
    order = serving.Order(
        desk,
        item_id,
        choice.tier,
        tempt=(choice.mistake,) if choice.mistake else None,
        practice=choice.model_dump(exclude_defaults=True),
    )
    return Next(serving.serve(db, [order])[0], None)


def _can_tempt(content: Mapping[str, Any], mistake: str) -> bool:
    family = family_of(content)
    return family is not None and any(each.id == mistake for each in family.mistakes)
