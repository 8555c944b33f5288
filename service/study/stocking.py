"""Putting questions on the pool's shelves: ahead of need if it can be, and at once if not."""

import logging
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from functools import partial
from random import Random
from typing import Any

from sqlalchemy import Connection, bindparam, select

from question_gen import FAMILIES, TIERS
from service.banks import built_in
from service.banks.store import IS_CURRENT
from service.database import Database
from service.errors import Unavailable
from service.statements import insert_new
from service.study.making import Label, Made, Tempt, edition, make, opening
from service.study.shelves import DRAWN_FROM, Choice, Shelf, Shelves, Want
from service.tables import banks, item_versions, items, questions

FIRST_STOCK, FIRST_WITH_TEMPT = 16, 4
"""What a new shelf gets: questions as they come and, at a start, so many for each follow-up."""
SPARES, SPARES_WITH_TEMPT = 8, 2
"""With fewer unmet questions than this, as many more are made ahead."""
MOST_MADE_HERE = 10
"""More than this at once, as for a pack, would slow other requests, so the maker does it."""
ORDERS_A_COMMIT = 16

Kind = tuple[Label, Tempt]

_CONTENT = select(item_versions.c.content).where(
    item_versions.c.item_id == bindparam("item_id"), item_versions.c.version == bindparam("version")
)
_BUILT_IN = (
    select(items.c.id, items.c.version)
    .join(banks)
    .join(item_versions, IS_CURRENT)
    .where(banks.c.slug == built_in.SLUG, banks.c.published, ~items.c.retired)
    .where(item_versions.c.content["family"].as_string().in_(FAMILIES))
)
_log = logging.getLogger(__name__)


class Stocker:
    def __init__(
        self,
        database: Database,
        shelves: Shelves,
        rng: Random,
        new_maker: Callable[[], Executor] | None,
    ) -> None:
        """With no maker, nothing is made ahead."""
        self._database, self._shelves, self._rng = database, shelves, rng
        self._new_maker, self._maker = new_maker, new_maker() if new_maker else None
        # A queue for each degree of hurry. All but the first take turns at the maker.
        self._queues = [ThreadPoolExecutor(1) for _ in range(4)]
        self._few, self._many, self._ahead, self._idle = self._queues
        self._ordered = dict[Kind, int]()

    def close(self) -> None:
        for queue in self._queues:
            queue.shutdown(cancel_futures=True)
        if self._maker:
            self._maker.shutdown(cancel_futures=True)

    def stock_built_in_bank(self) -> None:
        """In the background, so that a class can all start at once on a new server."""

        def order_each() -> None:
            with self._database.read() as db:
                found = [Label(*row, edition(), TIERS[0]) for row in db.execute(_BUILT_IN)]
            # Workers that start together then share the work.
            for label in self._rng.sample(found, len(found)):
                self._idle.submit(_in_background, partial(self._first_stock, self._shelves[label]))

        if self._maker:
            self._idle.submit(_in_background, order_each)

    def top_up(self, shelf: Shelf, want: Want, choice: Choice) -> None:
        """Order more of whatever a learner who has just made this choice may soon lack."""
        if not (self._maker and shelf.label.edition and choice.question):
            return
        if len(shelf.stock) < FIRST_STOCK:
            self._order(shelf, (), FIRST_STOCK)
        spares = SPARES_WITH_TEMPT if choice.tempt else SPARES
        if choice.spares < spares:
            self._order(shelf, choice.tempt, spares)
        # At a higher tier, a wrong answer usually moves the card to another shelf.
        for tempt in choice.question.follow_ups if shelf.label.tier == TIERS[0] else ():
            if not shelf.has_unmet(tempt, want.met):
                self._order(shelf, tempt, SPARES_WITH_TEMPT)

    def stock_now(self, lacking: Counter[Kind], sizes: Mapping[Label, int]) -> Future[None]:
        """Make what shelves of these sizes lacked."""
        here = lacking.total() <= MOST_MADE_HERE

        def stock_what_still_lacks() -> None:
            """A class that starts together lacks the same questions. One makes them for all."""
            grown = {kind: len(self._shelves[kind[0]].stock) - sizes[kind[0]] for kind in lacking}
            self._stock({kind: n - max(0, grown[kind]) for kind, n in lacking.items()}, here)

        return (self._few if here else self._many).submit(stock_what_still_lacks)

    def _order(self, shelf: Shelf, tempt: Tempt, count: int) -> None:
        if tempt not in shelf.run_out and (shelf.label, tempt) not in self._ordered:
            self._ordered[shelf.label, tempt] = count
            self._ahead.submit(_in_background, self._stock_what_is_ordered)

    def _stock_what_is_ordered(self) -> None:
        counts = dict(list(self._ordered.items())[:ORDERS_A_COMMIT])
        try:
            self._stock(counts)
        finally:
            for kind in counts:
                del self._ordered[kind]

    def _first_stock(self, shelf: Shelf) -> None:
        def bring_up_to(count: int, tempts: set[Tempt]) -> None:
            lacking = {tempt: count - len(shelf.suitable(tempt)) for tempt in tempts}
            self._stock({(shelf.label, tempt): n for tempt, n in lacking.items()})

        with self._database.read() as db:
            shelf.read(db)
            first = opening(_content(db, shelf.label))
        bring_up_to(FIRST_STOCK, {()})
        bring_up_to(DRAWN_FROM, {first})
        openers = shelf.suitable(first)[:DRAWN_FROM]
        bring_up_to(FIRST_WITH_TEMPT, {tempt for each in openers for tempt in each.follow_ups})

    def _stock(self, counts: Mapping[Kind, int], here: bool = False) -> None:
        kinds = sorted(kind for kind in counts if counts[kind] > 0)  # in order, against deadlocks
        if not kinds:
            return
        with self._database.read() as db:
            contents = {label: _content(db, label) for label, _ in kinds}
        made = {kind: self._make(contents[kind[0]], kind, counts[kind], here) for kind in kinds}
        with self._database.write() as db:
            insert_new(db, questions, [row for each in made.values() for row in each.rows])
        with self._database.read() as db:
            for label in contents:
                self._shelves[label].read(db, only_later=True)
        for (label, tempt), each in made.items():
            if each.ran_out:
                self._shelves[label].run_out.add(tempt)

    def _make(self, content: Mapping[str, Any], kind: Kind, count: int, here: bool) -> Made:
        label, tempt = kind
        has = [each.fingerprint for each in self._shelves[label].suitable(tempt)]
        order = content, label, tempt, count, has, self._rng.getrandbits(64)
        if self._maker and self._new_maker and not here:
            try:
                return self._maker.submit(make, *order).result()
            except BrokenExecutor:  # its process was killed
                self._maker = self._new_maker()
        return make(*order)


def _content(db: Connection, label: Label) -> Any:
    return db.scalar(_CONTENT, label._asdict())


def _in_background(work: Callable[[], None]) -> None:
    try:
        work()
    except Unavailable:
        pass  # the next learner to find the shelf low orders again
    except Exception:
        _log.exception("Questions could not be made ahead.")
