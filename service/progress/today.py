"""Where a learner stands today."""

from datetime import timedelta

from sqlalchemy import Connection

from service.exams import finishing
from service.progress import calendar
from service.progress.models import Day, Left, Today
from service.scheduling import catch_up, queue
from service.scheduling.cards import is_leech
from service.study import course
from service.study.desks import Desk


def summary(db: Connection, desk: Desk) -> Today:
    entries, pace, today = course.entries(db, desk), course.pace(db, desk), desk.today
    left = queue.build(entries, pace, today)
    studied = {day.study_day: day for day in calendar.days(db, desk.learner.id)}
    cards = [entry.card for entry in entries if entry.card and not entry.suspended]
    return Today(
        **vars(studied.get(today) or Day(study_day=today, answers=0, correct=0)),
        left=Left(reviews=len(left.reviews), new=len(left.new), repeats=len(left.repeats)),
        streak=calendar.streak(list(studied), today),
        leeches=sum(is_leech(card.lapses, card.schedule.repetitions) for card in cards),
        running_test_id=finishing.running_id(db, desk),
        catch_up_offer=catch_up.offer(entries, pace, today),
        catch_up_until=pace.catch_up_until if pace.catch_up_days(today) else None,
    )


def set_catch_up(db: Connection, desk: Desk, days: int | None) -> None:
    desk.catch_up_until = desk.today + timedelta(days=days - 1) if days else None
    desk.agenda = None
