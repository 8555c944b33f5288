"""Choosing three wrong options that do not give the key away.

A learner meets a family many times and learns any pattern in its options. Three single mistakes
all sit next to the key, which makes it the odd one out. So the options form a square: the key,
mistake A, mistake B, and A with B. Each corner has two neighbours, and any could be the key.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from random import Random

from question_gen.family import Family
from question_gen.outcomes import Outcome, work

MOST_LOPSIDED = 8
"""The widest gap between neighbouring options, as a multiple of the narrowest."""


def balanced(givens: Family, key: Outcome, rank: int, rng: Random) -> list[Outcome] | None:
    """Wrong options of which `rank` are below the key, or None if these numbers have none."""
    singles = [each for each in _singles(givens, key) if _fair(givens, each)]
    rng.shuffle(singles)
    for a, b in combinations(singles, 2):
        if (a.shown < key.shown) + (b.shown < key.shown) not in (rank, rank - 1):
            continue
        both = _together(givens, key, a, b)
        if both and _fair(givens, both):
            shown = sorted(each.shown for each in (key, a, b, both))
            gaps = [high - low for low, high in pairwise(shown)]
            if shown[rank] == key.shown and max(gaps) <= MOST_LOPSIDED * min(gaps) != 0:
                return [a, b, both]
    return None


def every_choice(givens: Family, key: Outcome) -> Iterator[Sequence[Outcome]]:
    """All usable sets of wrong options, the commonest mistakes first.

    This is for numbers that the caller chose, which cannot be redrawn for balance.
    """
    singles = _singles(givens, key)
    squares = (
        (a, b, both) for a, b in combinations(singles, 2) if (both := _together(givens, key, a, b))
    )
    for choice in (*combinations(singles, 3), *squares):
        if len({each.shown for each in (key, *choice)}) == 4:
            yield choice


def _singles(givens: Family, key: Outcome) -> list[Outcome]:
    outcomes = (work(givens, each) for each in givens.mistakes)
    return [each for each in outcomes if each and each.shown != key.shown]


def _together(givens: Family, key: Outcome, a: Outcome, b: Outcome) -> Outcome | None:
    """Both mistakes in one run, in the order in which a learner would reach them."""
    steps = [call.step for call in key.run.calls]
    pair = sorted(a.mistakes + b.mistakes, key=lambda each: steps.index(each.replacement.step))
    return work(givens, *pair)


def _fair(givens: Family, outcome: Outcome) -> bool:
    return not outcome.near_tie and givens.plausible(outcome.run.result)
