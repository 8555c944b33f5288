"""A bank's items and their versions. Every write goes through `save_entries`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from sqlalchemy import Connection, Row, Select, bindparam, func, select

from service.banks import catalogue
from service.banks.models import EditedItem, Item, StoredItem
from service.errors import Conflict, Invalid, NotFound
from service.tables import item_versions, items

_MOST_PARAMETERS = 10_000  # SQLite takes 32,766 in one statement
_UPDATE = items.update().where(items.c.id == bindparam("item_id"))

_Row = Row[*tuple[Any, ...]]


@dataclass(frozen=True)
class Saved:
    created: int
    updated: int
    unchanged: int


@dataclass(frozen=True, slots=True)
class Entry:
    """An item as it is stored. Making one needs no database, so it need not hold up a writer."""

    name: str
    topic: str
    tags: str
    retired: bool
    content: dict[str, Any]

    @classmethod
    def of(cls, item: Item) -> Self:
        tags = " ".join(item.tags_or_default())
        return cls(item.name(), item.topic_or_default(), tags, item.retired, item.content())


def save(db: Connection, slug: str, given: Sequence[Item], now: datetime) -> Saved:
    return save_entries(db, slug, [Entry.of(item) for item in given], now)


def tally(given: Sequence[Entry], old: Mapping[str, Entry]) -> Saved:
    """What saving these entries over the old ones comes to."""
    created = sum(entry.name not in old for entry in given)
    unchanged = sum(entry == old.get(entry.name) for entry in given)
    return Saved(created, len(given) - created - unchanged, unchanged)


def save_entries(db: Connection, slug: str, given: Sequence[Entry], now: datetime) -> Saved:
    """Create or update these items, whose ids must differ. The bank's other items stay.

    New items go at the end. Then the given items share out their positions in the given order.
    """
    bank_id = catalogue.id_of(db, slug, lock=True)
    old = _rows(db, bank_id, [entry.name for entry in given])
    before = {name: _entry(row) for name, row in old.items()}
    last = db.scalar(select(func.max(items.c.position)).where(items.c.bank_id == bank_id)) or 0
    positions = sorted(row.position for row in old.values())
    positions += range(last + 1, last + 1 + len(given) - len(old))

    inserts, updates, versions = [], [], {}
    for entry, position in zip(given, positions, strict=True):
        row = old.get(entry.name)
        if row and entry == before[entry.name] and position == row.position:
            continue
        version = row.version if row else 0
        if row is None or entry.content != row.content:
            version += 1
            versions[entry.name] = {"version": version, "content": entry.content}
        values = {
            "topic": entry.topic,
            "tags": entry.tags,
            "retired": entry.retired,
            "version": version,
            "position": position,
        }
        if row is None:
            inserts.append({"bank_id": bank_id, "name": entry.name, **values})
        else:
            updates.append({"item_id": row.id, **values})

    ids = {name: row.id for name, row in old.items()}
    if inserts:
        inserted = db.execute(items.insert().returning(items.c.name, items.c.id), inserts)
        ids |= {row.name: row.id for row in inserted}
    if updates:
        db.execute(_UPDATE, updates)
    if versions:
        rows = [{"item_id": ids[name], "created_at": now, **v} for name, v in versions.items()]
        db.execute(item_versions.insert(), rows)
    return tally(given, before)


def add(db: Connection, slug: str, item: Item, now: datetime) -> StoredItem:
    name = item.name()
    if _rows(db, catalogue.id_of(db, slug, lock=True), [name]):
        raise Conflict(f"{slug!r} already has an item {name!r}. Give another id, or edit that one.")
    save(db, slug, [item], now)
    return get(db, slug, name)


def replace(db: Connection, slug: str, name: str, item: EditedItem, now: datetime) -> StoredItem:
    if item.id not in (None, name):
        raise Invalid(f"The body has the id {item.id!r}, not {name!r}. An id cannot be changed.")
    catalogue.id_of(db, slug, lock=True)
    before = get(db, slug, name)  # a mistyped id must not make a second item
    if item.version not in (None, before.version):
        raise Conflict(f"{name!r} is now at version {before.version}. Get it, and edit that.")
    save(db, slug, [item.model_copy(update={"id": name})], now)
    return get(db, slug, name)


def get(db: Connection, slug: str, name: str) -> StoredItem:
    row = _rows(db, catalogue.id_of(db, slug), [name]).get(name)
    if row is None:
        raise NotFound(f"{slug!r} has no item {name!r}. Check the id against the bank's items.")
    return stored(row)


def every(db: Connection, slug: str) -> list[StoredItem]:
    query = current(catalogue.id_of(db, slug)).order_by(items.c.position)
    return [stored(row) for row in db.execute(query)]


def entries(db: Connection, slug: str) -> list[Entry]:
    return [_entry(row) for row in db.execute(current(catalogue.id_of(db, slug)))]


def current(bank_id: int) -> Select[*tuple[Any, ...]]:
    is_current = (item_versions.c.item_id == items.c.id) & (
        item_versions.c.version == items.c.version
    )
    query = select(items, item_versions.c.content).join(item_versions, is_current)
    return query.where(items.c.bank_id == bank_id)


def _rows(db: Connection, bank_id: int, names: Sequence[str]) -> Mapping[str, _Row]:
    return {
        row.name: row
        for start in range(0, len(names), _MOST_PARAMETERS)
        for row in db.execute(
            current(bank_id).where(items.c.name.in_(names[start : start + _MOST_PARAMETERS]))
        )
    }


def _entry(row: _Row) -> Entry:
    return Entry(row.name, row.topic, row.tags, row.retired, row.content)


def stored(row: _Row) -> StoredItem:
    return StoredItem(
        id=row.name,
        version=row.version,
        topic=row.topic,
        tags=row.tags.split(),
        retired=row.retired,
        **row.content,
    )
