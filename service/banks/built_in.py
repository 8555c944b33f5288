"""The bank that every server starts with: one item for each family."""

from datetime import datetime

from sqlalchemy import Connection, select

from question_gen import FAMILIES
from service.banks import catalogue, store
from service.banks.models import Item, NewBank
from service.tables import items

SLUG = "neural-networks"

_BANK = NewBank(
    slug=SLUG,
    title="Neural networks",
    description="The calculations and ideas that exams ask for, with fresh numbers every time.",
)


def seed(db: Connection, now: datetime) -> None:
    """Add whatever is missing. Runs on every start, and undoes nothing that an admin did."""
    catalogue.add_if_absent(db, _BANK, now, published=True)
    bank_id = catalogue.id_of(db, SLUG, lock=True)
    present = set(db.scalars(select(items.c.name).where(items.c.bank_id == bank_id)))
    store.save(db, SLUG, [Item(family=id) for id in FAMILIES if id not in present], now)
    if present:
        for previous, family in zip([None, *FAMILIES], FAMILIES, strict=False):
            if family not in present:
                _move(db, bank_id, family, after=previous)


def _move(db: Connection, bank_id: int, name: str, after: str | None) -> None:
    """Put an item straight after another, or first, leaving the rest in their order."""
    in_bank = items.c.bank_id == bank_id
    position = db.scalar(select(items.c.position).where(in_bank, items.c.name == after)) or 0
    later = items.update().where(in_bank, items.c.position > position)
    db.execute(later.values(position=items.c.position + 1))
    db.execute(items.update().where(in_bank, items.c.name == name).values(position=position + 1))
