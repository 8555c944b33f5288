"""One tier of one item in the pool, and which of its questions a learner gets."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from service.study.making import Label, Tempt

DRAWN_FROM = 8
"""Enough that neighbours seldom have the same numbers, and few enough to stay in memory."""


class Stocked(NamedTuple):
    id: int
    fingerprint: str
    tempted: bool
    offered: frozenset[str]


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
    def __init__(self) -> None:
        self.stock: Sequence[Stocked] = ()
        self.run_out: set[Tempt] = set()

    def update(self, found: Sequence[Stocked]) -> None:
        """Nothing is ever taken off, so of two threads' readings the longer is the later."""
        if len(found) > len(self.stock):
            self.stock = found

    def suitable(self, tempt: Tempt) -> list[Stocked]:
        if tempt:
            return [each for each in self.stock if each.offered.issuperset(tempt)]
        return [each for each in self.stock if not each.tempted]

    def choose(self, want: Want, rng: Random) -> Choice:
        """An unmet question or, once the family has run out, the one that was met longest ago."""
        met = want.met
        for tempt in (want.tempt, want.tempt[:1], ()):
            suitable = self.suitable(tempt)
            if fresh := [each for each in suitable if each.fingerprint not in met]:
                return Choice(rng.choice(fresh[:DRAWN_FROM]), tempt, len(fresh) - 1)
            if want.label.edition and tempt not in self.run_out:
                break
            if suitable and len(tempt) < 2:  # one of two mistakes is better than old numbers
                longest_ago = min(met[each.fingerprint] for each in suitable)
                oldest = [each for each in suitable if met[each.fingerprint] == longest_ago]
                return Choice(rng.choice(oldest), tempt, 0)
        return Choice(None, tempt, 0)
