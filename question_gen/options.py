"""Which sets of wrong options a draw can offer.

Three single mistakes all sit next to the key, which tends to make it the odd one out. So most sets
are a square: the key, mistake A, mistake B, and A with B. Each corner then has two neighbours.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import log
from random import Random

from question_gen.family import Mistake
from question_gen.numbers import near_tie
from question_gen.outcomes import Outcome, Worksheet

SHARE_OF_SQUARES = 0.95

RARITY = 0.1
"""How often a rare mistake is tried, for each time that another is."""

FURTHEST_OUT = 6
"""How far an option may lie from the other three, as a multiple of their spread.

One that is further out, both by difference and by ratio, is dismissed without any working.
"""


def propose(sheet: Worksheet, key: Outcome, rng: Random) -> Sequence[Outcome] | None:
    """Three fair wrong options at random, or None if this attempt finds none."""
    singles = _fair_singles(sheet, key, rng)
    a, b = next(singles, None), next(singles, None)
    if a is None or b is None:
        return None
    square = rng.random() < SHARE_OF_SQUARES
    third = _together(sheet, a, b) if square else next(singles, None)
    return (a, b, third) if third and is_fair(key, (a, b, third)) else None


def propose_with(
    tempt: Sequence[str], sheet: Worksheet, key: Outcome, rng: Random
) -> Sequence[Outcome] | None:
    """Three wrong options, with one for each of these mistakes even if that is not fair."""

    def shows(outcome: Outcome, beside: Sequence[Outcome]) -> bool:
        distinct = all(outcome.units != each.units for each in (key, *beside))
        return distinct and not near_tie(outcome.run.result, sheet.decimals)

    wrong: list[Outcome] = []
    for id in tempt:
        ways = [way for each in sheet.givens.mistakes if each.id == id for way in each.ways]
        outcomes = filter(None, map(sheet.work, rng.sample(ways, len(ways))))
        if not (found := next((each for each in outcomes if shows(each, wrong)), None)):
            return None
        wrong.append(found)

    def candidates() -> Iterator[Outcome | None]:
        others = (
            each for each in _fair_singles(sheet, key, rng) if each.mistakes[0].id not in tempt
        )
        while len(wrong) < 2 and (other := next(others, None)):
            yield other
        if len(wrong) == 2 and rng.random() < SHARE_OF_SQUARES:
            yield _together(sheet, *wrong)
        yield from others

    for candidate in candidates():
        if candidate and shows(candidate, wrong):
            wrong.append(candidate)
        if len(wrong) == 3:
            return wrong
    return None


def is_fair(key: Outcome, wrong: Sequence[Outcome]) -> bool:
    """Whether the options are plausible, differ as shown, and have no outlier."""
    shown = {key.units, *[each.units for each in wrong if each.fair]}
    return len(shown) == 4 and not _has_outlier(sorted(shown))


def every_single(sheet: Worksheet, key: Outcome) -> list[Outcome]:
    """Each way of making one mistake that changes the answer as shown."""
    outcomes = (sheet.work(way) for mistake in sheet.givens.mistakes for way in mistake.ways)
    return [each for each in outcomes if each and each.units != key.units]


def every_choice(sheet: Worksheet, key: Outcome) -> Iterator[Sequence[Outcome]]:
    """All sets of wrong options that differ as shown, the commonest mistakes first.

    This is for numbers that the caller chose, which cannot be redrawn until they are fair.
    """
    singles = every_single(sheet, key)
    squares = (
        (a, b, both) for a, b in combinations(singles, 2) if (both := _together(sheet, a, b))
    )
    for choice in (*combinations(singles, 3), *squares):
        if len({each.units for each in (key, *choice)}) == 4:
            yield choice


def _has_outlier(rising: Sequence[int]) -> bool:
    def far_out(a: float, b: float, c: float, d: float) -> bool:
        return b - a > FURTHEST_OUT * (d - b) or d - c > FURTHEST_OUT * (c - a)

    if not far_out(*rising):
        return False
    return rising[0] * rising[-1] <= 0 or far_out(*sorted(log(abs(each)) for each in rising))


def _fair_singles(sheet: Worksheet, key: Outcome, rng: Random) -> Iterator[Outcome]:
    """Single mistakes in random order, each worked only once it is needed."""
    taken = {key.units}
    # A race in which a rare mistake runs slowly: it is seldom among the first to finish.
    for mistake in sorted(
        sheet.givens.mistakes,
        key=lambda each: -log(1.0 - rng.random()) / (RARITY if each.rare else 1.0),
    ):
        outcome = sheet.work(rng.choice(mistake.ways))
        if outcome and outcome.fair and outcome.units not in taken:
            taken.add(outcome.units)
            yield outcome


def _together(sheet: Worksheet, a: Outcome, b: Outcome) -> Outcome | None:
    """Both mistakes in one run, in the order in which a learner would reach them."""
    steps = sheet.steps

    def reached(mistake: Mistake) -> tuple[int, bool]:
        step = mistake.replacement.step
        return steps.index(step) if step in steps else len(steps), mistake.stacks

    first, second = sorted(a.mistakes + b.mistakes, key=reached)
    # Nobody both drops the bias and subtracts it.
    if first.id == second.id or (
        first.replacement.step is second.replacement.step and not second.stacks
    ):
        return None
    return sheet.work(first, second)
