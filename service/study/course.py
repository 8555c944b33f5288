"""What a learner is studying: the items of their banks, with their cards, and today's queue."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, bindparam, case, func, literal, select

from service.banks.store import IS_CURRENT
from service.errors import Conflict
from service.scheduling import queue
from service.scheduling.agenda import Agenda
from service.scheduling.entries import Entry, Pace
from service.study import card_store
from service.study.desks import Desk
from service.study.models import Selection
from service.tables import (
    banks,
    cards,
    enrolments,
    item_versions,
    items,
    responses,
    servings,
    timed_tests,
)

_Track = ColumnElement[Any]


def items_of(track: _Track = enrolments.c.track) -> Select[*tuple[Any, ...]]:
    """The items of the parameter `learner`, joined to their cards, on their tracks or another."""
    theirs = (cards.c.learner_id == enrolments.c.learner_id) & (cards.c.item_id == items.c.id)
    on_track = track.is_(None) | (" " + items.c.tags + " ").contains(" " + track + " ")
    return (
        select(items.c.id, items.c.bank_id, items.c.topic)
        .select_from(enrolments.join(banks).join(items).outerjoin(cards, theirs))
        .where(enrolments.c.learner_id == bindparam("learner"))
        .where(banks.c.published, ~items.c.retired, on_track)
    )


def selected(selection: Selection) -> Select[*tuple[Any, ...]]:
    """Those of them that a selection asks for, less any that are suspended."""
    query = items_of(literal(selection.track)) if selection.track else items_of()
    query = query.where(~func.coalesce(cards.c.suspended, False))
    if selection.bank:
        query = query.where(banks.c.slug == selection.bank)
    return query.where(items.c.topic.in_(selection.topics)) if selection.topics else query


def only_generators(query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    """Those that are families or templates, with their `content`."""
    content = item_versions.c.content
    generator = func.coalesce(content["family"].as_string(), content["template"].as_string())
    return query.add_columns(content).join(item_versions, IS_CURRENT).where(generator.is_not(None))


def _entries_on(track: _Track) -> Select[*tuple[Any, ...]]:
    more = cards.c["suspended", "buried_on", "answered_at", "revision"]
    # A bank that the learner has just joined is the one that they want to start on.
    order = enrolments.c.created_at.desc(), items.c.bank_id.desc(), items.c.position
    return items_of(track).add_columns(*more, *card_store.STATE).order_by(*order)


_ENTRIES = _entries_on(enrolments.c.track)
_EXAMS = select(enrolments.c.bank_id, enrolments.c.exam_on).where(
    enrolments.c.learner_id == bindparam("learner"), enrolments.c.exam_on.is_not(None)
)
_IN_TEST = (
    select(servings.c.item_id)
    .select_from(
        timed_tests.join(responses).join(servings, responses.c.serving_id == servings.c.id)
    )
    .where(timed_tests.c.learner_id == bindparam("learner"), timed_tests.c.finished_at.is_(None))
)


def entries(
    db: Connection, desk: Desk, tracks: Mapping[int, str | None] | None = None
) -> list[Entry]:
    """In the order that `queue.build` needs. `tracks`, by bank, stand in for the learner's own."""
    query = _ENTRIES
    if tracks:
        query = _entries_on(case(tracks, value=items.c.bank_id, else_=enrolments.c.track))
    held, today = in_running_test(db, desk), desk.today
    others, answered_today = [], []
    rows = db.execute(query, {"learner": desk.learner.id}).all()
    for id, bank_id, topic, suspended, buried_on, answered_at, revision, *cells in rows:
        card = card_store.state(cells)
        buried = id in held or card_store.is_buried(buried_on, today)
        entry = Entry(id, bank_id, topic, card, buried, bool(suspended))
        if card and card.answered_on >= today:
            answered_today.append((answered_at, revision, entry))
        else:
            others.append(entry)
    return others + [entry for *_, entry in sorted(answered_today, key=lambda each: each[:2])]


def in_running_test(db: Connection, desk: Desk) -> set[int]:
    """Items that are asked nowhere else meanwhile, since an explanation could give a key away."""
    return set(db.scalars(_IN_TEST, {"learner": desk.learner.id})) if desk.test_ends_at else set()


def refuse_if_in_test(db: Connection, desk: Desk, item_id: int) -> None:
    if item_id in in_running_test(db, desk):
        raise Conflict("This item is in your running timed test. Finish the test first.")


def pace(db: Connection, desk: Desk) -> Pace:
    learner = desk.learner
    exams_on = dict(db.execute(_EXAMS, {"learner": learner.id}).all())
    return Pace(learner.new_per_day, learner.reviews_per_day, exams_on, desk.catch_up_until)


def agenda(db: Connection, desk: Desk) -> Agenda:
    if desk.agenda is None:
        desk.agenda = Agenda.of(queue.build(entries(db, desk), pace(db, desk), desk.today))
    return desk.agenda
