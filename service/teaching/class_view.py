"""How a bank's learners have been getting on lately."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, Row, Text, bindparam, cast, func, select

from service.banks import catalogue
from service.models import Paging
from service.progress.log import COUNTED, TOTALS, WITH_SERVINGS
from service.tables import accounts, answers, enrolments, items
from service.teaching import sampling
from service.teaching.models import ClassView, DayActivity, LearnerActivity, MistakeCount

MOST_MISTAKES = 20
_DRIFT = timedelta(days=2)
"""The most by which a time zone and a late start can part a study day from the date in UTC."""

# A learner's index has all but `answered_at` and `mistakes`, so these are read only when needed.
_IS_RECENT = (answers.c.study_day >= bindparam("earliest_day")) & (
    (answers.c.study_day > bindparam("latest_day")) | (answers.c.answered_at >= bindparam("start"))
)
_wrong = answers.alias()
_mistakes = select(cast(_wrong.c.mistakes, Text)).where(_wrong.c.id == answers.c.id)
_MISTAKES = func.aggregate_strings(_mistakes.scalar_subquery(), ",").filter(~answers.c.correct)
# One learner at a time: given many, Postgres prefers to read the whole log.
_DAYS = (
    select(answers.c.study_day, *TOTALS, _MISTAKES.label("mistakes"))
    .select_from(WITH_SERVINGS.join(items))
    .where(COUNTED, _IS_RECENT, items.c.bank_id == bindparam("bank"))
    .where(answers.c.revision >= 0)  # always so, but it leads SQLite to that index
    .group_by(answers.c.study_day)
)


def since(db: Connection, slug: str, start: datetime, paging: Paging) -> ClassView:
    bank_id = catalogue.id_of(db, slug)
    starting = {"earliest_day": start.date() - _DRIFT, "latest_day": start.date() + _DRIFT}
    period = {"bank": bank_id, "start": start} | starting
    drawn, sample = sampling.draw(db, bank_id, start)
    sampled = [day for id in drawn for day in db.execute(_DAYS, period | {"learner": id})]
    mistakes = Counter(id for day in sampled for id in _mistake_ids(day.mistakes))

    def activity(learner: Row[*tuple[Any, ...]]) -> LearnerActivity:
        days = db.execute(_DAYS, period | {"learner": learner.id}).all()
        last = max((day.study_day for day in days), default=None)
        return LearnerActivity(email=learner.email, last_study_day=last, **_sums(days))

    enrolled = select(*accounts.c["id", "email"]).join(enrolments)
    enrolled = enrolled.where(enrolments.c.bank_id == bank_id)
    return ClassView(
        sample=sample,
        days=_by_day(sampled),
        mistakes=[MistakeCount(id=id, count=n) for id, n in mistakes.most_common(MOST_MISTAKES)],
        learners=paging.fetch(db, enrolled, accounts.c.id, activity),
    )


def _mistake_ids(joined: str | None) -> list[str]:
    """From each wrong answer's JSON list, joined by commas."""
    return [id for ids in from_json(f"[{joined or ''}]") for id in ids]


def _by_day(rows: Sequence[Row[*tuple[Any, ...]]]) -> list[DayActivity]:
    """From a row for each day of each learner."""
    days: dict[date, list[Row[*tuple[Any, ...]]]] = {}
    for row in rows:
        days.setdefault(row.study_day, []).append(row)
    return [
        DayActivity(study_day=day, learners=len(days[day]), **_sums(days[day]))
        for day in sorted(days)
    ]


def _sums(rows: Sequence[Row[*tuple[Any, ...]]]) -> dict[str, int]:
    return {"answers": sum(r.answers for r in rows), "correct": sum(r.correct for r in rows)}
