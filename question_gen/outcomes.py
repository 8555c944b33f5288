"""What a draw comes to when it is worked rightly, or with mistakes."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ann_core import Run, record
from ann_core.steps import Step
from question_gen.family import Family, Mistake
from question_gen.numbers import in_units, near_tie


class Outcome(NamedTuple):
    mistakes: tuple[Mistake, ...]
    run: Run[float]
    units: int
    """The result as an option shows it, less the decimal point. Options are compared by this."""
    fair: bool
    """Whether it is plausible, and far enough from a tie that every calculator rounds it alike."""


class Worksheet:
    """One draw, worked in each way that is asked for, and in none twice."""

    def __init__(self, givens: Family) -> None:
        self.givens = givens
        self.decimals = givens.decimals()
        self._outcomes: dict[tuple[Mistake, ...], Outcome | None] = {}

    @cached_property
    def steps(self) -> list[Step]:
        """Those of the right working, in the order in which a learner would reach them."""
        key = self.work()
        return key.run.steps() if key else []

    def work(self, *mistakes: Mistake) -> Outcome | None:
        """Run the computation with these mistakes in it, or give None if that has no result."""
        if mistakes not in self._outcomes:
            self._outcomes[mistakes] = self._work(mistakes)
        return self._outcomes[mistakes]

    @np.errstate(divide="raise", invalid="raise", over="raise")
    def _work(self, mistakes: tuple[Mistake, ...]) -> Outcome | None:
        # A mistake in a step that this draw never takes changes nothing.
        idle = len(mistakes) == 1 and mistakes[0].replacement.step not in self.steps
        if idle and (key := self.work()):
            return Outcome(mistakes, key.run, key.units, key.fair)
        try:
            run = record(self.givens.compute, [each.replacement for each in mistakes])
            if not math.isfinite(run.result):
                return None
            units = in_units(run.result, self.decimals)
        except ArithmeticError:
            return None
        except ValueError:
            # A mistake may leave something that `ann_core` refuses, such as a network of no layers.
            if mistakes:
                return None
            raise
        fair = self.givens.plausible(run.result) and not near_tie(run.result, self.decimals)
        return Outcome(mistakes, run, units, fair)
