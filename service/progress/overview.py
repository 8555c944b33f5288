"""A learner's progress over time and by topic."""

from collections import Counter
from datetime import timedelta

from sqlalchemy import Connection, bindparam, func, select

from service.progress import calendar
from service.progress.log import COUNTED, TOTALS, WITH_SERVINGS
from service.progress.models import DueDay, Progress, Retention, TopicProgress
from service.study import course
from service.study.desks import Desk
from service.tables import answers, banks, cards, items, servings

CALENDAR_DAYS = 366
FORECAST_DAYS = RETENTION_DAYS = 30
MATURE_INTERVAL_DAYS = 21

_recent = (
    select(*answers.c["study_day", "correct"], servings.c.item_id)
    .add_columns(
        func.lag(answers.c.study_day)
        .over(partition_by=servings.c.item_id, order_by=answers.c["answered_at", "id"])
        .label("previous_day")
    )
    .select_from(WITH_SERVINGS)
    .where(COUNTED, answers.c.study_day > bindparam("after"))
    .subquery()
)
_started_on = select(cards.c.started_on).where(
    cards.c.learner_id == bindparam("learner"), cards.c.item_id == _recent.c.item_id
)
# For its first answer in the period, the card itself says whether it was met before.
_RETENTION = select(
    func.count().label("reviews"), func.count().filter(_recent.c.correct).label("recalled")
).where(_recent.c.study_day > func.coalesce(_recent.c.previous_day, _started_on.scalar_subquery()))
_ANSWERS_BY_TOPIC = (
    select(items.c.bank_id, items.c.topic, *TOTALS)
    .select_from(WITH_SERVINGS.join(items))
    .where(COUNTED)
    .group_by(items.c.bank_id, items.c.topic)
)
_CARDS_BY_TOPIC = (
    course.items_of()
    .with_only_columns(
        items.c.bank_id,
        banks.c.slug.label("bank"),
        items.c.topic,
        func.count().label("items"),
        func.count(cards.c.due_on).label("started"),
        func.count().filter(cards.c.interval_days >= MATURE_INTERVAL_DAYS).label("mature"),
    )
    .group_by(items.c.bank_id, banks.c.slug, items.c.topic)
    .order_by(items.c.bank_id, func.min(items.c.position))
)
_DUE_DAYS = (
    course.items_of()
    .with_only_columns(cards.c.due_on)
    .where(cards.c.due_on.is_not(None), ~cards.c.suspended)
)


def progress(db: Connection, desk: Desk) -> Progress:
    who, today = {"learner": desk.learner.id}, desk.today
    due = Counter(max(day, today) for day in db.scalars(_DUE_DAYS, who))
    coming = (today + timedelta(days=ahead) for ahead in range(FORECAST_DAYS))
    retention = db.execute(_RETENTION, who | {"after": today - timedelta(days=RETENTION_DAYS)})
    studied = calendar.days(db, desk.learner.id)
    return Progress(
        study_day=today,
        calendar=[day for day in studied if (today - day.study_day).days < CALENDAR_DAYS],
        forecast=[DueDay(due_on=day, cards=due[day]) for day in coming],
        retention=Retention(**retention.one()._asdict()),
        topics=_topics(db, who),
    )


def _topics(db: Connection, who: dict[str, int]) -> list[TopicProgress]:
    totals = {(row.bank_id, row.topic): row._asdict() for row in db.execute(_ANSWERS_BY_TOPIC, who)}
    return [
        TopicProgress.model_validate(
            row._asdict()
            | totals.get((row.bank_id, row.topic), {"answers": 0, "correct": 0})
            | {"topic": row.topic or None}
        )
        for row in db.execute(_CARDS_BY_TOPIC, who)
    ]
