"""Draws with a set of options each, before any are refused for giving the key away."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from ann_core.arrays import Array
from question_gen.cues import cues
from question_gen.family import Family, NoDraw
from question_gen.options import propose
from question_gen.outcomes import Outcome, Worksheet
from question_gen.question import NoQuestion
from question_gen.trees import Indices

MOST_BARREN_DRAWS = 5000
SETS_PER_DRAW = 4
"""Sets from one draw share most of their working."""


class Proposal(NamedTuple):
    sheet: Worksheet
    key: Outcome
    wrong: Sequence[Outcome]
    draws: int
    """How many times numbers have been drawn so far."""

    def shown(self) -> list[int]:
        return sorted(each.units for each in (self.key, *self.wrong))


def proposals(
    family: type[Family],
    tier: int,
    rng: Random,
    most_draws: int | None = None,
    propose: Callable[[Worksheet, Outcome, Random], Sequence[Outcome] | None] = propose,
) -> Iterator[Proposal]:
    draws = last_fruitful = 0
    while draws - last_fruitful < MOST_BARREN_DRAWS:
        if draws == most_draws:
            return
        draws += 1
        try:
            sheet = Worksheet(family.draw(rng, tier))
        except NoDraw:
            continue
        key = sheet.work()
        if key is None or not key.fair:
            continue
        for _ in range(SETS_PER_DRAW):
            if wrong := propose(sheet, key, rng):
                last_fruitful = draws
                yield Proposal(sheet, key, wrong, draws)
    raise NoQuestion(
        f"{family.id}, tier {tier}: {MOST_BARREN_DRAWS:,} draws in a row had no three plausible "
        "wrong options that differ as shown. Add mistakes, or draw numbers that show them."
    )


def noticed(proposed: Iterable[Proposal]) -> tuple[Array, Indices]:
    """The cues of each set, and the rank of its key, from 0 for the lowest option."""
    shown, decimals, ranks = [], [], []
    for each in proposed:
        shown.append(each.shown())
        decimals.append(each.sheet.decimals)
        ranks.append(shown[-1].index(each.key.units))
    return cues(shown, decimals), np.array(ranks)
