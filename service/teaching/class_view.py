"""How a bank's learners have been getting on lately."""

from collections import Counter
from datetime import datetime

from sqlalchemy import Connection, func, select

from service.banks import catalogue
from service.models import Paging
from service.tables import accounts, answers, enrolments, items, servings
from service.teaching.models import ClassView, DayActivity, LearnerActivity, MistakeCount

MOST_MISTAKES = 20


def since(db: Connection, slug: str, start: datetime, paging: Paging) -> ClassView:
    bank_id = catalogue.id_of(db, slug)
    recent = (
        select(*answers.c["learner_id", "study_day", "correct", "mistakes"])
        .select_from(answers.join(servings, answers.c.serving_id == servings.c.id).join(items))
        .where(items.c.bank_id == bank_id, answers.c.answered_at >= start)
        .where(answers.c.grade.is_not(None))  # a second device's answer is not more practice
        .subquery()
    )
    totals = (
        func.count(recent.c.correct).label("answers"),
        func.count().filter(recent.c.correct).label("correct"),
    )
    by_day = (
        select(recent.c.study_day, func.count(recent.c.learner_id.distinct()).label("learners"))
        .add_columns(*totals)
        .group_by(recent.c.study_day)
        .order_by(recent.c.study_day)
    )
    by_learner = (
        select(accounts.c.email, func.max(recent.c.study_day).label("last_study_day"), *totals)
        .select_from(accounts.join(enrolments))
        .outerjoin(recent, recent.c.learner_id == accounts.c.id)
        .where(enrolments.c.bank_id == bank_id)
        .group_by(accounts.c.id)
    )
    wrong = db.scalars(select(recent.c.mistakes).where(~recent.c.correct))
    mistakes = Counter(id for ids in wrong for id in ids).most_common(MOST_MISTAKES)
    return ClassView(
        days=[DayActivity(**row._asdict()) for row in db.execute(by_day)],
        mistakes=[MistakeCount(id=id, count=count) for id, count in mistakes],
        learners=paging.fetch(
            db, by_learner, accounts.c.id, lambda row: LearnerActivity(**row._asdict())
        ),
    )
