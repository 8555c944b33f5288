"""The way in to learners' desks: each change to their study first locks one here."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from random import Random
from threading import Lock
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from service.accounts.gate import Gate
from service.accounts.models import Account
from service.database import Database, in_turn
from service.errors import NotSignedIn
from service.exams import finishing
from service.study import desks
from service.study.desks import Desk
from service.study.pool import Pool, Shortage

P = ParamSpec("P")
T = TypeVar("T")


class StudyHall:
    def __init__(
        self, database: Database, pool: Pool, clock: Callable[[], datetime], rng: Random
    ) -> None:
        self.database, self.pool, self._clock, self._rng = database, pool, clock, rng
        self._turns: WeakValueDictionary[int, Lock] = WeakValueDictionary()

    def at_desk(
        self,
        learner: Account,
        work: Callable[Concatenate[Connection, Desk, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Do `work` with the learner's desk locked, and commit. An overdue test is finished first.

        If it needs questions that the pool lacks, it is rolled back, they are made while no lock is
        held, and it runs again with the same random choices.
        """
        seed = self._rng.getrandbits(128)
        while True:
            try:
                with self._turn_of(learner), self.database.write(by_key=True) as db:
                    desk = self._desk(db, learner, Random(seed), lock=True)
                    if desk.test_is_overdue:
                        finishing.finish_running(db, desk)
                    result = work(db, desk, *args, **kwargs)
                    desks.save(db, [desk])
                return result
            except Shortage as shortage:
                self.pool.restock(shortage, learner.id).result()

    def look(
        self,
        learner: Account,
        work: Callable[Concatenate[Connection, Desk, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Do `work` that only reads, and so keeps nobody waiting."""
        while True:
            with self.database.read() as db:
                desk = self._desk(db, learner, self._rng, lock=False)
                if not desk.test_is_overdue:
                    return work(db, desk, *args, **kwargs)
            self.at_desk(learner, lambda db, desk: None)

    def free_desks(self, db: Connection, tokens: Sequence[str], gate: Gate) -> dict[str, Desk]:
        """Lock the desks of these tokens' learners, less any that would have to be waited for."""
        now, rng = self._clock(), Random(self._rng.getrandbits(128))
        return {
            token: desks.of(row, now, rng, self.pool)
            for token, row in desks.lock_if_free(db, tokens)
            if gate.waves_through(row, now)
        }

    def _turn_of(self, learner: Account) -> AbstractContextManager[None]:
        """One learner's requests queue here, where they hold none of the few connections."""
        return in_turn(self._turns.setdefault(learner.id, Lock()))

    def _desk(self, db: Connection, learner: Account, rng: Random, lock: bool) -> Desk:
        row = desks.find(db, learner.id, lock)
        if row is None or row.email != learner.email:  # SQLite may give its id to a new account
            raise NotSignedIn("This account has been deleted.")
        return desks.of(row, self._clock(), rng, self.pool)
