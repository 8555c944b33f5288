"""A learner's profile, read from the log a page at a time."""

from collections import defaultdict
from typing import Any

from sqlalchemy import Connection, Row, func, select

from question_gen.catalogue import name_of
from service.mistakes.models import LastMade, Mistake
from service.mistakes.profile import Answer, profile
from service.models import Page, Paging
from service.progress.log import COUNTED, WITH_SERVINGS
from service.scheduling.grades import DONT_KNOW
from service.study import served
from service.study.desks import Desk
from service.study.marking import mark
from service.tables import answers, items, questions, servings

LATEST_ANSWERS = 1000

Logged = Row[*tuple[Any, ...]]

# From the index alone. With the limit outside, Postgres may join a whole long history first.
_revisions = select(answers.c.revision).where(COUNTED).order_by(answers.c.revision.desc())
_latest_revisions = _revisions.limit(LATEST_ANSWERS).subquery()
_earliest = select(func.min(_latest_revisions.c.revision)).scalar_subquery()
_LATEST = (
    select(*answers.c["id", "learner_id", "serving_id", "answered_at", "grade"])
    .add_columns(*answers.c["option_ids", "value", "mistakes"])
    .add_columns(servings.c.typed, questions.c.offers, items.c.topic)
    .select_from(WITH_SERVINGS.join(questions).join(items, servings.c.item_id == items.c.id))
    .where(COUNTED, answers.c.revision >= _earliest)
)


def page(db: Connection, desk: Desk, paging: Paging) -> Page[Mistake]:
    log = _latest(db, desk.learner.id)
    answered = [_answer(row) for row in log]
    topics = defaultdict[str, set[str]](set)
    for row, answer in zip(log, answered, strict=True):
        for id in answer.offered():
            topics[id].add(row.topic)
    tallies = profile(answered)
    ids = paging.cut(list(tallies))
    shown = ids.items
    last_made = _last_made(db, {id: row for row in log for id in row.mistakes if id in shown})
    mistakes = [
        Mistake(
            id=id,
            name=name_of(id),
            offered=tallies[id].offered,
            chosen=tallies[id].chosen,
            trend=tallies[id].trend,
            habit=tallies[id].habit,
            topics=sorted(topics[id] - {""}),
            last_made=last_made.get(id),
        )
        for id in shown
    ]
    return Page(items=mistakes, next_cursor=ids.next_cursor)


def _latest(db: Connection, learner_id: int) -> list[Logged]:
    """Oldest first, which is not the log's order if some were answered offline."""
    rows = db.execute(_LATEST, {"learner": learner_id})
    return sorted(rows, key=lambda row: (row.answered_at, row.id))


def _answer(row: Logged) -> Answer:
    offers = [[id] for id in row.offers["typed"]] if row.typed else row.offers["options"]
    return Answer(offers, row.mistakes, typed=row.typed, attempted=row.grade != DONT_KNOW)


def _last_made(db: Connection, rows: dict[str, Logged]) -> dict[str, LastMade]:
    loaded = served.load(db, {row.serving_id for row in rows.values()})
    found = {}
    for id, row in rows.items():
        serving = loaded.of(row.learner_id, row.serving_id)
        if diagnosis := mark(serving, row.option_ids, row.value).diagnosis:
            found[id] = LastMade(question_id=str(serving.id), why_not=diagnosis.why_not)
    return found
