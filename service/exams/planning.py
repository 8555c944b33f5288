"""The plan for a learner's exam, or for one that they are thinking of."""

from dataclasses import replace

from sqlalchemy import Connection, select

from service.errors import NotFound
from service.scheduling import plan
from service.study import course
from service.study.desks import Desk
from service.study.enrolments import check_exam_date
from service.study.models import Enrolment
from service.tables import banks, enrolments


def outlook(db: Connection, desk: Desk, slug: str, trial: Enrolment) -> plan.Outlook:
    theirs = (enrolments.c.learner_id == desk.learner.id, banks.c.slug == slug, banks.c.published)
    bank_id = db.scalar(select(banks.c.id).join_from(banks, enrolments).where(*theirs))
    if bank_id is None:
        raise NotFound(f"You are not studying {slug!r}. Join it with PUT /enrolments/{slug}.")
    pace = course.pace(db, desk)
    if trial.exam_on:
        check_exam_date(trial.exam_on, desk.today)
        pace = replace(pace, exams_on={**pace.exams_on, bank_id: trial.exam_on})
    if bank_id not in pace.exams_on:
        raise NotFound(f"You have no exam date for {slug!r}. Set one, or try one with ?exam_on=.")
    is_trial = trial.exam_on or trial.track
    entries = course.entries(db, desk, {bank_id: trial.track} if is_trial else None)
    return plan.outlook(entries, pace, bank_id, desk.today)
