"""The plan for a learner's exam, or for one that they are thinking of."""

from dataclasses import replace
from datetime import date

from sqlalchemy import Connection, select

from service.errors import NotFound
from service.scheduling import plan
from service.study import course
from service.study.desks import Desk
from service.study.enrolments import check_exam_date
from service.tables import banks, enrolments


def outlook(db: Connection, desk: Desk, slug: str, exam_on: date | None) -> plan.Outlook:
    theirs = (enrolments.c.learner_id == desk.learner.id, banks.c.slug == slug, banks.c.published)
    bank_id = db.scalar(select(banks.c.id).join_from(banks, enrolments).where(*theirs))
    if bank_id is None:
        raise NotFound(f"You are not studying {slug!r}. Join it with PUT /enrolments/{slug}.")
    pace = course.pace(db, desk)
    if exam_on:
        check_exam_date(exam_on, desk.today)
        pace = replace(pace, exams_on={**pace.exams_on, bank_id: exam_on})
    if bank_id not in pace.exams_on:
        raise NotFound(f"You have no exam date for {slug!r}. Set one, or try one with ?exam_on=.")
    return plan.outlook(course.entries(db, desk), pace, bank_id, desk.today)
