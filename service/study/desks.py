"""A learner's desk: where they have got to. Their study changes only while it is locked."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from random import Random
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, select

from service import driver
from service.accounts.models import Account
from service.accounts.tokens import digest
from service.scheduling.agenda import Agenda
from service.scheduling.days import study_day
from service.statements import among, upsert
from service.study.pool import Pool
from service.tables import accounts, banks, desks, enrolments, tokens

_banks_revision = (
    select(func.sum(banks.c.revision))
    .join_from(banks, enrolments)
    .where(enrolments.c.learner_id == accounts.c.id)
    .scalar_subquery()
)
_DESKS = select(accounts, desks, _banks_revision.label("banks_revision")).join_from(accounts, desks)
_READ = _DESKS.where(accounts.c.id == bindparam("learner"))
_LOCK = _READ.with_for_update(key_share=True)
_LOCK_IF_FREE = (
    _DESKS.add_columns(tokens.c.digest, tokens.c.last_used_at)
    .join_from(accounts, tokens)
    .where(among(tokens.c.digest, "digests"))
    .with_for_update(of=[accounts, desks], key_share=True, skip_locked=True)
)

_Row = Row[*tuple[Any, ...]]


@dataclass
class Desk:
    learner: Account
    now: datetime
    today: date
    rng: Random
    pool: Pool
    stamp: str
    """Changes with the study day, the learner's limits and the contents of their banks."""

    revision: int
    agenda: Agenda | None
    """Set it to None after any other change that the queue depends on."""
    waiting_serving_id: int | None
    waiting_item_id: int | None
    catch_up_until: date | None
    test_ends_at: datetime | None

    def revise(self) -> int:
        """The number of one more change, by which a client can ask for what it has not seen."""
        self.revision += 1
        return self.revision

    @property
    def test_is_overdue(self) -> bool:
        return self.test_ends_at is not None and self.test_ends_at <= self.now

    def day_of(self, moment: datetime) -> date:
        return day_of(self.learner, moment)


def day_of(learner: Account, moment: datetime) -> date:
    return study_day(moment, learner.timezone, learner.day_starts_at_hour)


def add(db: Connection, learner_id: int) -> None:
    db.execute(desks.insert().values(learner_id=learner_id, revision=0))


def find(db: Connection, learner_id: int, lock: bool) -> _Row | None:
    return db.execute(_LOCK if lock else _READ, {"learner": learner_id}).first()


def lock_if_free(db: Connection, bearers: Iterable[str]) -> list[tuple[str, _Row]]:
    """By token, with the token's own row. It waits for no desk, and so cannot deadlock."""
    by_digest = {digest(token): token for token in bearers}
    rows = driver.fetch(db, _LOCK_IF_FREE, digests=list(by_digest))
    return [(by_digest[row.digest], row) for row in rows]


def of(row: _Row, now: datetime, rng: Random, pool: Pool) -> Desk:
    learner = Account.model_validate(row)
    today = day_of(learner, now)
    stamp = f"{today} {learner.new_per_day} {learner.reviews_per_day} {row.banks_revision}"
    current = row.agenda and row.agenda.pop("stamp") == stamp
    return Desk(
        learner,
        now,
        today,
        rng,
        pool,
        stamp,
        row.revision,
        Agenda(**row.agenda) if current else None,
        row.waiting_serving_id,
        row.waiting_item_id,
        row.catch_up_until,
        row.test_ends_at,
    )


def save(db: Connection, locked: Iterable[Desk]) -> None:
    rows = [
        {
            "learner_id": desk.learner.id,
            "revision": desk.revision,
            "agenda": desk.agenda and vars(desk.agenda) | {"stamp": desk.stamp},
            "waiting_serving_id": desk.waiting_serving_id,
            "waiting_item_id": desk.waiting_item_id,
            "catch_up_until": desk.catch_up_until,
            "test_ends_at": desk.test_ends_at,
        }
        for desk in locked
    ]
    upsert(db, desks, rows)
