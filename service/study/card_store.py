"""Cards in the database."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any
from urllib.parse import quote

from sqlalchemy import Connection, Row, select

from service.scheduling.cards import Card, is_leech
from service.scheduling.sm2 import Schedule
from service.statements import given, upsert
from service.study import models
from service.tables import cards

Key = tuple[int, int]
"""A learner's id and an item's."""

_SCHEDULE = ("interval_days", "ease_percent", "repetitions", "lapses", "due_on")
_STATE = (*_SCHEDULE, "tier", "started_on", "reviewed_on", "answered_on", "repeat_on")
STATE = cards.c[_STATE]
"""The columns that `state` reads."""

_keys = given("wanted", "learner_id", "item_id")
_LOAD = select(cards).join_from(
    _keys, cards, (cards.c.learner_id == _keys.c.learner_id) & (cards.c.item_id == _keys.c.item_id)
)


@dataclass
class StoredCard:
    learner_id: int
    item_id: int
    card: Card | None = None
    """None while it is new."""
    mistakes: list[str] = field(default_factory=list)
    answered_at: datetime | None = None
    reset_at: datetime | None = None
    suspended: bool = False
    buried_on: date | None = None
    revision: int = 0

    def row(self) -> dict[str, Any]:
        row = vars(self) | dict.fromkeys(_STATE)
        if card := row.pop("card"):
            row |= vars(card)
            row |= vars(row.pop("schedule"))
        return row


def load(db: Connection, keys: Collection[Key]) -> dict[Key, StoredCard]:
    """A card for every key: a new one if there is no row."""
    loaded = {key: StoredCard(*key) for key in keys}
    for row in db.execute(_LOAD, {"wanted": list(loaded)}):
        loaded[row.learner_id, row.item_id] = StoredCard(
            row.learner_id,
            row.item_id,
            state(row),
            row.mistakes,
            row.answered_at,
            row.reset_at,
            row.suspended,
            row.buried_on,
            row.revision,
        )
    return loaded


def save(db: Connection, changed: Iterable[StoredCard]) -> None:
    upsert(db, cards, [each.row() for each in changed])


def state(row: Row[*tuple[Any, ...]]) -> Card | None:
    if row.due_on is None:
        return None
    return Card(
        Schedule(row.interval_days, row.ease_percent, row.repetitions),
        row.due_on,
        row.tier,
        row.started_on,
        row.reviewed_on,
        row.answered_on,
        row.repeat_on,
        row.lapses,
    )


def is_buried(buried_on: date | None, today: date) -> bool:
    return buried_on is not None and buried_on >= today


def shown(row: Mapping[str, Any], source: Mapping[str, Any]) -> models.Card:
    """The API's card, from a row of `cards` or of `answers`."""
    if row["due_on"] is None:
        row = vars(Schedule()) | {"lapses": 0, "due_on": None}
    leech = is_leech(row["lapses"], row["repetitions"])
    lesson = None
    if leech and source["topic"]:
        lesson = f"/api/v1/banks/{source['bank']}/syllabus?topic={quote(source['topic'], safe='')}"
    return models.Card(
        interval_days=row["interval_days"],
        ease=row["ease_percent"] / 100,
        repetitions=row["repetitions"],
        due_on=row["due_on"],
        lapses=row["lapses"],
        leech=leech,
        lesson=lesson,
        **source,
    )


def listed(row: Mapping[str, Any], source: Mapping[str, Any], today: date) -> models.ListedCard:
    """The same, with what only a row of `cards` has."""
    buried = is_buried(row["buried_on"], today)
    return models.ListedCard(**vars(shown(row, source)), suspended=row["suspended"], buried=buried)
