"""Cards in the database."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, bindparam, select

from service.scheduling.cards import Card
from service.scheduling.sm2 import Schedule
from service.study import models
from service.study.serving import Serving
from service.tables import cards

_this_card = (cards.c.learner_id == bindparam("learner"), cards.c.item_id == bindparam("item"))
_LOAD = select(cards).where(*_this_card)
_UPDATE = cards.update().where(*_this_card)
_INSERT = cards.insert()


def load(db: Connection, learner_id: int, item_id: int) -> Card | None:
    row = db.execute(_LOAD, {"learner": learner_id, "item": item_id}).first()
    if row is None:
        return None
    schedule = Schedule(row.interval_days, row.ease_percent, row.repetitions)
    return Card(schedule, row.due_on, row.tier, row.started_on, row.reviewed_on, row.repeat_on)


def save(db: Connection, learner_id: int, answered: Serving, card: Card) -> None:
    values = vars(card) | vars(card.schedule) | {"serving_id": answered.id}
    del values["schedule"]
    if not db.execute(_UPDATE, values | {"learner": learner_id, "item": answered.item_id}).rowcount:
        db.execute(_INSERT, values | {"learner_id": learner_id, "item_id": answered.item_id})


def shown(row: Mapping[str, Any], source: Mapping[str, Any]) -> models.Card:
    """The API's card, from a row of `cards` or of `answers`."""
    return models.Card(
        interval_days=row["interval_days"],
        ease=row["ease_percent"] / 100,
        repetitions=row["repetitions"],
        due_on=row["due_on"],
        **source,
    )
