"""What a worker remembers of the pool: a shelf for each tier of each item.

Questions never change and are committed on their own, so what is remembered stays true.
"""

from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

from service.study.making import Label, Tempt, offered
from service.tables import questions

DRAWN_FROM = 8
"""Enough that neighbours seldom have the same numbers."""
MOST_SHELVES = 10_000

_STOCK = (
    select(questions.c.id, questions.c.fingerprint, questions.c.tempted, questions.c.offers)
    .where(*(questions.c[name] == bindparam(name) for name in Label._fields))
    .where(questions.c.id > bindparam("after"))
    .order_by(questions.c.id)
)


class Stocked(NamedTuple):
    id: int
    fingerprint: str
    tempted: bool
    offered: frozenset[str]
    follow_ups: frozenset[Tempt]
    """What its card's next question must tempt, after each of its wrong options."""


class Want(NamedTuple):
    learner_id: int
    label: Label
    tempt: Tempt
    met: dict[str, int]
    """The fingerprints that the learner has met, each with a number that is higher if later."""


class Choice(NamedTuple):
    question: Stocked | None
    """None if one has to be made first."""
    tempt: Tempt
    """As much of what was wanted as the shelf can offer."""
    spares: int
    """How many others like it the learner has not met."""


class Shelf:
    def __init__(self, label: Label) -> None:
        self.label = label
        self.stock: Sequence[Stocked] = ()
        self.run_out: set[Tempt] = set()

    def read(self, db: Connection, only_later: bool = False) -> None:
        """`only_later` is quicker, but misses any that another writer committed out of turn."""
        kept = self.stock if only_later else ()
        rows = db.execute(_STOCK, self.label._asdict() | {"after": kept[-1].id if kept else 0})
        found = [Stocked(id, mark, tempted, *_tempts(offers)) for id, mark, tempted, offers in rows]
        # Nothing is ever taken off, so of two threads' readings the longer is the later.
        if len(kept) + len(found) > len(self.stock):
            self.stock = [*kept, *found]

    def suitable(self, tempt: Tempt) -> list[Stocked]:
        if tempt:
            return [each for each in self.stock if each.offered.issuperset(tempt)]
        return [each for each in self.stock if not each.tempted]

    def has_unmet(self, tempt: Tempt, met: Container[str]) -> bool:
        return any(
            each.offered.issuperset(tempt) and each.fingerprint not in met
            for each in reversed(self.stock)  # the newest are the likeliest
        )

    def choose(self, want: Want, rng: Random) -> Choice:
        """An unmet question or, once the family has run out, the one that was met longest ago."""
        met = want.met
        for tempt in (want.tempt, want.tempt[:1], ()):
            suitable = self.suitable(tempt)
            if fresh := [each for each in suitable if each.fingerprint not in met]:
                return Choice(rng.choice(fresh[:DRAWN_FROM]), tempt, len(fresh) - 1)
            if self.label.edition and tempt not in self.run_out:
                break
            if suitable and len(tempt) < 2:  # one of two mistakes is better than old numbers
                longest_ago = min(met[each.fingerprint] for each in suitable)
                oldest = [each for each in suitable if met[each.fingerprint] == longest_ago]
                return Choice(rng.choice(oldest), tempt, 0)
        return Choice(None, tempt, 0)


class Shelves(dict[Label, Shelf]):
    def __missing__(self, label: Label) -> Shelf:
        if len(self) >= MOST_SHELVES:
            self.clear()
        return self.setdefault(label, Shelf(label))


def _tempts(offers: Mapping[str, Any]) -> tuple[frozenset[str], frozenset[Tempt]]:
    return _shared(frozenset(tuple(ids) for ids in offers["options"] if ids))


@lru_cache(10_000)
def _shared(options: frozenset[Tempt]) -> tuple[frozenset[str], frozenset[Tempt]]:
    """One copy for all the questions that offer the same."""
    return offered(options), options
