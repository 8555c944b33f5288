"""Cards in the database."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any
from urllib.parse import quote

from sqlalchemy import Connection, select

from service.scheduling.cards import Card, is_leech
from service.scheduling.sm2 import Schedule
from service.statements import upsert
from service.study import models
from service.tables import cards

Key = tuple[int, int]
"""A learner's id and an item's."""

_STATE = (
    *("interval_days", "ease_percent", "repetitions"),
    *("due_on", "tier", "started_on", "reviewed_on", "answered_on", "repeat_on", "lapses"),
)
STATE = cards.c[_STATE]
"""The columns that `state` reads, in the order of a `Schedule` and then of a `Card`."""

COLUMNS = (
    *STATE,
    *cards.c["mistakes", "answered_at", "reset_at", "suspended", "buried_on", "revision"],
)
"""Those that `stored` reads."""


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


def load(db: Connection, key: Key) -> StoredCard:
    query = select(*COLUMNS).where(cards.c.learner_id == key[0], cards.c.item_id == key[1])
    return stored(key, db.execute(query).first())


def stored(key: Key, cells: Sequence[Any] | None) -> StoredCard:
    """A new card if there is no row, or only the nulls of an outer join."""
    if cells is None or cells[-1] is None:
        return StoredCard(*key)
    return StoredCard(*key, state(cells[: len(STATE)]), *cells[len(STATE) :])


def save(db: Connection, changed: Iterable[StoredCard]) -> None:
    upsert(db, cards, [each.row() for each in changed])


def state(cells: Sequence[Any]) -> Card | None:
    return None if cells[0] is None else Card(Schedule(*cells[:3]), *cells[3:])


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
