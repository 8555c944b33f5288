"""The pool of rendered questions.

A question is a few kilobytes and takes milliseconds to make, so learners share them. A shelf is
topped up in the background when someone has met nearly all that is on it. Questions never change
and are committed on their own, so what is remembered of a shelf stays true.
"""

import logging
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from random import Random

from sqlalchemy import Connection, bindparam, select

from service.database import Database
from service.errors import Unavailable
from service.statements import insert_if_absent
from service.study.making import Label, Made, Tempt, make, offered
from service.study.shelves import Choice, Shelf, Stocked, Want
from service.tables import item_versions, questions

FIRST_STOCK = 16
"""A new shelf gets this many, which between them offer most of the family's mistakes."""
SPARES, SPARES_WITH_TEMPT = 8, 2
"""With fewer unmet questions than this, as many more are made ahead."""
MOST_MADE_HERE = 10
"""More than this at once, as for a pack, would slow other requests, so the maker does it."""
MOST_SHELVES = 10_000

Kind = tuple[Label, Tempt]

_STOCK = (
    select(questions.c.id, questions.c.fingerprint, questions.c.tempted, questions.c.offers)
    .where(
        *(questions.c[name] == bindparam(name) for name in Label._fields),
    )
    .order_by(questions.c.id)
)
_CONTENT = select(item_versions.c.content).where(
    item_versions.c.item_id == bindparam("item_id"), item_versions.c.version == bindparam("version")
)
_log = logging.getLogger(__name__)


class Shortage(Exception):
    """The pool lacks questions. Make them with `restock`, outside any transaction, and retry."""

    def __init__(self) -> None:
        self.lacking = Counter[Kind]()
        self.learner_ids = set[int]()
        self.sizes: dict[Label, int] = {}


class Pool:
    def __init__(
        self, database: Database, rng: Random, new_maker: Callable[[], Executor] | None
    ) -> None:
        """With no maker, a question is made only when it is needed."""
        self._database, self._rng, self._new_maker = database, rng, new_maker
        self._maker = new_maker() if new_maker else None
        # Nobody who needs one question waits behind a pack, or behind those made ahead.
        self._few, self._many, self._ahead = (ThreadPoolExecutor(1) for _ in range(3))
        self._ordered = set[Kind]()
        self._shelves: dict[Label, Shelf] = {}

    def close(self) -> None:
        for thread in (self._few, self._many, self._ahead):
            thread.shutdown(cancel_futures=True)
        if self._maker:
            self._maker.shutdown(cancel_futures=True)

    def forget(self) -> None:
        self._shelves.clear()

    def take(self, db: Connection, wants: Sequence[Want], rng: Random) -> list[int]:
        """A question's id for each want. Each one taken is added to its want's `met`."""
        taken, shortage, reread = [], Shortage(), set[Label]()
        for want in wants:
            shelf = self._shelf(want.label)
            choice = shelf.choose(want, rng)
            if choice.question is None and want.label not in reread:
                reread.add(want.label)  # another server may have added to it
                self._read(db, want.label)
                choice = shelf.choose(want, rng)
            if choice.question:
                want.met[choice.question.fingerprint] = max(want.met.values(), default=0) + 1
                taken.append(choice.question.id)
                self._top_up(want.label, shelf, choice)
            else:
                shortage.lacking[want.label, choice.tempt] += 1
                shortage.sizes[want.label] = len(shelf.stock)
                shortage.learner_ids.add(want.learner_id)
        if shortage.lacking:
            raise shortage
        return taken

    def restock(self, shortage: Shortage) -> None:
        here = shortage.lacking.total() <= MOST_MADE_HERE
        thread = self._few if here else self._many
        thread.submit(self._stock_what_still_lacks, shortage, here).result()

    def _stock_what_still_lacks(self, shortage: Shortage, here: bool) -> None:
        """A class that starts together lacks the same questions. One makes them, and all retry."""
        grown = {label: len(self._shelf(label).stock) - n for label, n in shortage.sizes.items()}
        still_lacking = {
            kind: left
            for kind, count in shortage.lacking.items()
            if (left := count - max(0, grown[kind[0]])) > 0
        }
        if still_lacking:
            self._stock(still_lacking, here)

    def _top_up(self, label: Label, shelf: Shelf, choice: Choice) -> None:
        if len(shelf.stock) < FIRST_STOCK:
            tempt: Tempt = ()
            count = FIRST_STOCK
        else:
            tempt, count = choice.tempt, SPARES_WITH_TEMPT if choice.tempt else SPARES
            if choice.spares >= count:
                return
        can_grow = self._maker and label.edition and tempt not in shelf.run_out
        if can_grow and (label, tempt) not in self._ordered:
            self._ordered.add((label, tempt))
            self._ahead.submit(self._stock_ahead, (label, tempt), count)

    def _stock_ahead(self, kind: Kind, count: int) -> None:
        try:
            self._stock({kind: count}, here=False)
        except Unavailable:
            pass  # the next learner to find the shelf low orders again
        except Exception:
            _log.exception("Questions for item %s could not be made ahead.", kind[0].item_id)
        finally:
            self._ordered.discard(kind)

    def _stock(self, counts: Mapping[Kind, int], here: bool) -> None:
        # In one order, against deadlocks.
        made = {kind: self._make(kind, counts[kind], here) for kind in sorted(counts)}
        with self._database.write() as db:
            for row in (row for each in made.values() for row in each.rows):
                insert_if_absent(db, questions, **row)
        with self._database.read() as db:
            for (label, tempt), each in made.items():
                self._read(db, label)
                if each.ran_out:
                    self._shelf(label).run_out.add(tempt)

    def _make(self, kind: Kind, count: int, here: bool) -> Made:
        label, tempt = kind
        with self._database.read() as db:
            content = db.scalar(_CONTENT, label._asdict())
        has = [each.fingerprint for each in self._shelf(label).suitable(tempt)]
        order = content, label, tempt, count, has, self._rng.getrandbits(64)
        if self._maker and self._new_maker and not here:
            try:
                return self._maker.submit(make, *order).result()
            except BrokenExecutor:  # its process was killed
                self._maker = self._new_maker()
        return make(*order)

    def _shelf(self, label: Label) -> Shelf:
        if (shelf := self._shelves.get(label)) is None:
            if len(self._shelves) >= MOST_SHELVES:
                self.forget()
            shelf = self._shelves.setdefault(label, Shelf())
        return shelf

    def _read(self, db: Connection, label: Label) -> None:
        rows = db.execute(_STOCK, label._asdict()).all()
        found = [Stocked(id, mark, tempted, offered(offers)) for id, mark, tempted, offers in rows]
        self._shelf(label).update(found)
