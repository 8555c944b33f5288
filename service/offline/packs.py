"""Packs: the questions of the coming days, with their keys, for a device to keep."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import cycle, islice

from sqlalchemy import Connection, select

from service.markup import render
from service.offline.models import NewPack, Pack, PackedQuestion
from service.scheduling import queue
from service.study import course, served, serving
from service.study.desks import Desk
from service.study.served import Serving
from service.tables import answers

Slot = tuple[int, date | None]
"""An item, and the study day that it is for. A spare has no day."""


def issue(db: Connection, desk: Desk, wanted: NewPack) -> list[tuple[Serving, date | None]]:
    slots = _slots(db, desk, wanted)
    kept = _unanswered(db, desk, wanted.keep)
    reused = [kept[item_id].pop(0) if kept[item_id] else None for item_id, _ in slots]
    orders = [
        serving.Order(desk, item_id, offline=True)
        for (item_id, _), old in zip(slots, reused, strict=True)
        if old is None
    ]
    fresh = iter(serving.serve(db, orders))
    return [(old or next(fresh), day) for old, (_, day) in zip(reused, slots, strict=True)]


def shown(issued: Sequence[tuple[Serving, date | None]]) -> Pack:
    return Pack(
        questions=[
            PackedQuestion(
                **vars(each.question()) | vars(each.explanation()),
                hints=[render(hint) for hint in each.rendered.hints],
                study_day=day,
            )
            for each, day in issued
        ]
    )


def _slots(db: Connection, desk: Desk, wanted: NewPack) -> list[Slot]:
    """Each day's queue if every answer is right, and then spares of the same items."""
    entries, held = course.entries(db, desk), course.in_running_test(db, desk)
    days = queue.forecast(entries, course.pace(db, desk), desk.today, wanted.days)
    slots: list[Slot] = [
        (entry.item_id, desk.today + timedelta(days=ahead))
        for ahead, day in enumerate(days)
        for entry in day.reviews + day.new + day.repeats
        if entry.item_id not in held
    ]
    del slots[wanted.size :]
    spares = list(dict.fromkeys(item_id for item_id, _ in slots))
    spares = spares or [each.item_id for each in entries if not (each.buried or each.suspended)]
    return slots + [(item_id, None) for item_id in islice(cycle(spares), wanted.size - len(slots))]


def _unanswered(db: Connection, desk: Desk, ids: list[str]) -> defaultdict[int, list[Serving]]:
    """By item, the servings that can be packed again."""
    theirs = [s for s in served.load(db, ids).found.values() if s.learner_id == desk.learner.id]
    answered = select(answers.c.serving_id).where(answers.c.serving_id.in_(s.id for s in theirs))
    used, by_item = set(db.scalars(answered)), defaultdict(list)
    for each in theirs:
        as_packed = each.typed == serving.is_typed(each.rendered, False) and not each.test_id
        if as_packed and not each.outdated and each.id not in used:
            by_item[each.item_id].append(each)
    return by_item
