"""Sitting a timed test: starting it, responding, and handing it in."""

from collections import defaultdict
from datetime import timedelta
from itertools import chain, cycle, islice, zip_longest

from sqlalchemy import Connection

from service.errors import Conflict, NotFound
from service.exams import finishing, papers
from service.exams.models import NewTest, ResponseChanges, TimedTest
from service.study import course, served, serving
from service.study.desks import Desk
from service.study.marking import mark
from service.tables import items, responses, timed_tests


def start(db: Connection, desk: Desk, wanted: NewTest) -> TimedTest:
    if running := finishing.running_id(db, desk):
        raise Conflict(f"Test {running} is still running. Carry on with it, or finish it first.")
    item_ids = _choose_items(db, desk, wanted)
    desk.test_ends_at = desk.now + len(item_ids) * timedelta(seconds=wanted.seconds_per_question)
    desk.agenda = None
    test_id = db.execute(
        timed_tests.insert()
        .values(learner_id=desk.learner.id, started_at=desk.now, ends_at=desk.test_ends_at)
        .returning(timed_tests.c.id)
    ).scalar_one()
    orders = [serving.Order(desk, id, wanted.tier, tempt=(), test_id=test_id) for id in item_ids]
    blank = {"test_id": test_id, "learner_id": desk.learner.id, "option_ids": [], "flagged": False}
    rows = [
        blank | {"position": position, "serving_id": each.id}
        for position, each in enumerate(serving.serve(db, orders))
    ]
    db.execute(responses.insert(), rows)
    return papers.get(db, desk, test_id)


def respond(
    db: Connection, desk: Desk, test_id: int, question_id: str, changes: ResponseChanges
) -> None:
    asked = served.find(db, desk.learner.id, question_id)
    if asked.test_id != test_id:
        raise NotFound(f"This question is not in test {test_id}.")
    if finishing.running_id(db, desk) != test_id:
        raise Conflict("This test is over, so its answers can no longer change.")
    values = changes.model_dump(include={"flagged"}, exclude_none=True)
    if changes.option_ids is not None or changes.value is not None:
        mark(asked, changes.option_ids or [], changes.value)  # refuses one that cannot be marked
        values |= {"option_ids": changes.option_ids or [], "value": changes.value}
    if values:
        db.execute(responses.update().where(responses.c.serving_id == asked.id).values(values))


def hand_in(db: Connection, desk: Desk, test_id: int) -> TimedTest:
    if finishing.running_id(db, desk) == test_id:
        finishing.finish_running(db, desk)
    return papers.get(db, desk, test_id)


def _choose_items(db: Connection, desk: Desk, wanted: NewTest) -> list[int]:
    """From each topic in turn. Only an item with fresh numbers is ever asked twice."""
    query, who = course.selected(wanted).order_by(items.c.id), {"learner": desk.learner.id}
    rows = list(db.execute(query, who))
    if not rows:
        raise NotFound(
            "None of the items that you study fits this choice. Check it against the syllabus."
        )
    desk.rng.shuffle(rows)
    by_topic = defaultdict(list)
    for row in rows:
        by_topic[row.topic].append(row.id)
    in_turn = filter(None, chain.from_iterable(zip_longest(*by_topic.values())))
    chosen = list(islice(in_turn, wanted.length))
    if short := wanted.length - len(chosen):
        generators = set(db.scalars(course.only_generators(query), who))
        chosen += islice(cycle([id for id in chosen if id in generators]), short)
    return chosen
