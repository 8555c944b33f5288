"""The days on which a learner has studied."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import groupby

from sqlalchemy import Connection, select

from service.progress.log import COUNTED, TOTALS
from service.progress.models import Day, Streak
from service.tables import answers

_DAYS = (
    select(answers.c.study_day, *TOTALS)
    .where(COUNTED)
    .group_by(answers.c.study_day)
    .order_by(answers.c.study_day)
)


def days(db: Connection, learner_id: int) -> list[Day]:
    return [Day(**row._asdict()) for row in db.execute(_DAYS, {"learner": learner_id})]


def streak(studied: Sequence[date], today: date) -> Streak:
    """`studied` is in order."""
    # Within a run of days, the date and its place in the list go up together.
    runs = groupby(enumerate(studied), key=lambda each: each[1] - timedelta(days=each[0]))
    lengths = [len(list(run)) for _, run in runs]
    alive = bool(studied) and (today - studied[-1]).days <= 1
    return Streak(days=lengths[-1] if alive else 0, longest_days=max(lengths, default=0))
