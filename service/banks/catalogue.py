"""Making banks, finding them and changing their details."""

import secrets
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, func, select

from service.accounts.models import Account
from service.banks.models import Bank, BankChanges, NewBank
from service.errors import Conflict, NotFound
from service.models import Page, Paging
from service.statements import insert_if_absent
from service.tables import banks, enrolments, items


def add_if_absent(db: Connection, bank: NewBank, now: datetime, *, published: bool = False) -> bool:
    details = bank.model_dump() | {"published": published, "revision": 0}
    return insert_if_absent(db, banks, **details, created_at=now)


def add(db: Connection, bank: NewBank, now: datetime) -> None:
    if not add_if_absent(db, bank, now):
        raise Conflict(f"There is already a bank {bank.slug!r}. Choose another slug.")


def id_of(db: Connection, slug: str, *, lock: bool = False) -> int:
    """Lock a bank before changing it: other writers wait, and learners' queues are built again."""
    this = banks.c.slug == slug
    revise = banks.update().where(this).values(revision=banks.c.revision + 1).returning(banks.c.id)
    bank_id: int | None = db.scalar(revise if lock else select(banks.c.id).where(this))
    if bank_id is None:
        raise _no_such_bank(slug)
    return bank_id


def change(db: Connection, slug: str, changes: BankChanges) -> None:
    bank_id = id_of(db, slug, lock=True)
    values = changes.model_dump(exclude_none=True, exclude={"needs_code"})
    if changes.needs_code is not None:
        values["join_code"] = _new_code() if changes.needs_code else None
    if values:
        db.execute(banks.update().where(banks.c.id == bank_id).values(values))


def get(db: Connection, slug: str, viewer: Account | None = None) -> Bank:
    row = db.execute(_seen_by(viewer).where(banks.c.slug == slug)).first()
    if row is None:
        raise _no_such_bank(slug)
    return Bank.model_validate(row)


def page(db: Connection, paging: Paging, viewer: Account) -> Page[Bank]:
    return paging.fetch(db, _seen_by(viewer), banks.c.id, Bank.model_validate)


def every(db: Connection) -> list[Bank]:
    return [Bank.model_validate(row) for row in db.execute(_seen_by(None).order_by(banks.c.id))]


def open_to(learner_id: int) -> ColumnElement[bool]:
    """The banks that a learner may see and join: published, and with no code unless enrolled."""
    joined = select(enrolments.c.bank_id).where(enrolments.c.learner_id == learner_id)
    return banks.c.published & (
        banks.c.join_code.is_(None) | banks.c.id.in_(joined.correlate(None))
    )


def _seen_by(viewer: Account | None) -> Select[*tuple[Any, ...]]:
    """The command line has no viewer. Like an admin, it sees drafts."""
    theirs = (enrolments.c.bank_id == banks.c.id) & (
        enrolments.c.learner_id == (viewer.id if viewer else None)
    )
    item_count = (
        select(func.count())
        .where(items.c.bank_id == banks.c.id, ~items.c.retired)
        .scalar_subquery()
    )
    learner = viewer if viewer and viewer.role != "admin" else None
    query = select(
        *(column for column in banks.c if not (learner and column is banks.c.join_code)),
        enrolments.c.learner_id.is_not(None).label("enrolled"),
        enrolments.c.track,
        enrolments.c.exam_on,
        item_count.label("item_count"),
    ).select_from(banks.outerjoin(enrolments, theirs))
    return query.where(open_to(learner.id)) if learner else query


def _new_code() -> str:
    """50 bits, too many to guess, in characters that are not mistaken for one another."""
    return "".join(secrets.choice("ABCDEFGHJKLMNPQRSTUVWXYZ23456789") for _ in range(10))


def _no_such_bank(slug: str) -> NotFound:
    return NotFound(f"There is no bank {slug!r}. Check the slug against the list of banks.")
