"""A bank's items and their versions. Every version is written by `carry_out`."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, Select, bindparam, func, select

from service.banks import catalogue
from service.banks.models import EditedItem, Item, StoredItem
from service.banks.planning import Entry, Kept, Plan, plan
from service.errors import Conflict, Invalid, NotFound
from service.tables import item_versions, items

IS_CURRENT = (item_versions.c.item_id == items.c.id) & (item_versions.c.version == items.c.version)

_UPDATE = items.update().where(items.c.id == bindparam("item_id"))

_Row = Row[*tuple[Any, ...]]


def save(db: Connection, slug: str, given: Sequence[Item], now: datetime) -> None:
    """Create or update a few items, whose ids must differ. An import plans from a `snapshot`."""
    bank_id = catalogue.id_of(db, slug, lock=True)
    entries = [Entry.of(item) for item in given]
    rows = _rows(db, bank_id, [entry.name for entry in entries])
    last = db.scalar(select(func.max(items.c.position)).where(items.c.bank_id == bank_id)) or 0
    old = {name: _kept(row) for name, row in rows.items()}
    carry_out(db, bank_id, plan(entries, old, last), now)


def carry_out(db: Connection, bank_id: int, todo: Plan, now: datetime) -> None:
    """The bank must be locked, and as it was when the plan was made."""
    versions = list(todo.versions)
    if todo.inserts:
        insert = items.insert().values(bank_id=bank_id).returning(items.c.name, items.c.id)
        versions += [
            {"item_id": id, "version": 1, "content": todo.first_contents[name]}
            for name, id in db.execute(insert, todo.inserts)
        ]
    if todo.updates:
        db.execute(_UPDATE, todo.updates)
    if versions:
        db.execute(item_versions.insert().values(created_at=now), versions)


def snapshot(db: Connection, bank_id: int) -> dict[str, Kept]:
    return {row.name: _kept(row) for row in db.execute(current(bank_id))}


def is_as(db: Connection, bank_id: int, seen: Mapping[str, Kept]) -> bool:
    """Whether a snapshot still holds. A version's content never changes, so it is not read."""
    columns = (
        items.c[name] for name in ("name", "version", "position", "topic", "tags", "retired")
    )
    rows = db.execute(select(*columns).where(items.c.bank_id == bank_id)).all()
    return len(rows) == len(seen) and all(
        (kept := seen.get(name)) is not None
        and (version, position) == (kept.version, kept.position)
        and (topic, tags, retired) == (kept.entry.topic, kept.entry.tags, kept.entry.retired)
        for name, version, position, topic, tags, retired in rows
    )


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


def set_retired(db: Connection, slug: str, name: str, retired: bool) -> StoredItem:
    bank_id = catalogue.id_of(db, slug, lock=True)
    this = items.update().where(items.c.bank_id == bank_id, items.c.name == name)
    db.execute(this.values(retired=retired))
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
    query = select(items, item_versions.c.content).join(item_versions, IS_CURRENT)
    return query.where(items.c.bank_id == bank_id)


def _rows(db: Connection, bank_id: int, names: Sequence[str]) -> Mapping[str, _Row]:
    return {row.name: row for row in db.execute(current(bank_id).where(items.c.name.in_(names)))}


def _kept(row: _Row) -> Kept:
    entry = Entry(row.name, row.topic, row.tags, row.retired, row.content)
    return Kept(entry, row.id, row.version, row.position)


def stored(row: _Row) -> StoredItem:
    return StoredItem(
        id=row.name,
        version=row.version,
        topic=row.topic,
        tags=row.tags.split(),
        retired=row.retired,
        **row.content,
    )
