"""The pool of rendered questions.

A question is a few kilobytes and takes milliseconds to make, so learners share them.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from random import Random

from sqlalchemy import Connection

from service.database import Database
from service.study.making import Label
from service.study.shelves import Shelves, Want
from service.study.stocking import Kind, Stocker


class Shortage(Exception):
    """The pool lacks questions. Make them with `restock`, outside any transaction, and retry."""

    def __init__(self) -> None:
        self.lacking = defaultdict[int, Counter[Kind]](Counter)
        """By learner."""
        self.sizes: dict[Label, int] = {}
        """How many questions each shelf had."""


class Pool:
    def __init__(
        self, database: Database, rng: Random, new_maker: Callable[[], Executor] | None
    ) -> None:
        self._shelves = Shelves()
        self.stocker = Stocker(database, self._shelves, rng, new_maker)

    def close(self) -> None:
        self.stocker.close()

    def forget(self) -> None:
        self._shelves.clear()

    def take(self, db: Connection, wants: Sequence[Want], rng: Random) -> list[int]:
        """A question's id for each want. Each one taken is added to its want's `met`."""
        taken, shortage, reread = [], Shortage(), set[Label]()
        for want in wants:
            shelf = self._shelves[want.label]
            choice = shelf.choose(want, rng)
            if choice.question is None and want.label not in reread:
                reread.add(want.label)  # another server may have added to it
                shelf.read(db)
                choice = shelf.choose(want, rng)
            if choice.question:
                want.met[choice.question.fingerprint] = max(want.met.values(), default=0) + 1
                taken.append(choice.question.id)
                self.stocker.top_up(shelf, want, choice)
            else:
                shortage.lacking[want.learner_id][want.label, choice.tempt] += 1
                shortage.sizes[want.label] = len(shelf.stock)
        if shortage.lacking:
            raise shortage
        return taken

    def restock(self, shortage: Shortage, learner_id: int) -> Future[None]:
        return self.stocker.stock_now(shortage.lacking[learner_id], shortage.sizes)
