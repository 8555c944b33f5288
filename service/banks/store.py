"""A bank's items and their versions. Every write goes through `save`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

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


def save(db: Connection, slug: str, given: Sequence[Item], now: datetime) -> Saved:
    """Create or update these items, whose ids must differ. The bank's other items stay.

    New items go at the end. Then the given items share out their positions in the given order.
    """
    bank_id = catalogue.id_of(db, slug, lock=True)
    names = [item.name() for item in given]
    old = _rows(db, bank_id, names)
    last = db.scalar(select(func.max(items.c.position)).where(items.c.bank_id == bank_id)) or 0
    positions = sorted(row.position for row in old.values())
    positions += range(last + 1, last + 1 + len(given) - len(old))

    inserts, updates, versions, updated = [], [], {}, 0
    for name, item, position in zip(names, given, positions, strict=True):
        row, content = old.get(name), item.content()
        version = row.version if row else 0
        if row is None or content != row.content:
            version += 1
            versions[name] = {"version": version, "content": content, "created_at": now}
        tags = " ".join(item.tags_or_default())
        values = {
            "topic": item.topic_or_default(),
            "tags": tags,
            "retired": item.retired,
            "version": version,
        }
        if row is None:
            inserts.append({"bank_id": bank_id, "name": name, "position": position, **values})
            continue
        changed = any(value != getattr(row, column) for column, value in values.items())
        if changed or position != row.position:
            updates.append({"item_id": row.id, "position": position, **values})
            updated += changed

    ids = {name: row.id for name, row in old.items()}
    if inserts:
        inserted = db.execute(items.insert().returning(items.c.name, items.c.id), inserts)
        ids |= {row.name: row.id for row in inserted}
    if updates:
        db.execute(_UPDATE, updates)
    if versions:
        rows = [{"item_id": ids[name], **values} for name, values in versions.items()]
        db.execute(item_versions.insert(), rows)
    return Saved(created=len(inserts), updated=updated, unchanged=len(old) - updated)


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


def stored(row: _Row) -> StoredItem:
    return StoredItem(
        id=row.name,
        version=row.version,
        topic=row.topic,
        tags=row.tags.split(),
        retired=row.retired,
        **row.content,
    )
