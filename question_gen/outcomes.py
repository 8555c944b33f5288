"""What a draw comes to when it is worked rightly, or with mistakes."""

import math
from typing import NamedTuple

import numpy as np

from ann_core import Run, record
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

    def work(self, *mistakes: Mistake) -> Outcome | None:
        """Run the computation with these mistakes in it, or give None if that has no result."""
        if mistakes not in self._outcomes:
            self._outcomes[mistakes] = self._work(mistakes)
        return self._outcomes[mistakes]

    def _work(self, mistakes: tuple[Mistake, ...]) -> Outcome | None:
        try:
            with np.errstate(divide="raise", invalid="raise", over="raise"):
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
