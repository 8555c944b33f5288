"""What a draw comes to when it is worked rightly, or with mistakes, and why."""

import math
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from ann_core import Run, record
from question_gen.family import Family, Mistake
from question_gen.numbers import fixed, near_tie, number, rounded, vector


@dataclass(frozen=True)
class Outcome:
    mistakes: tuple[Mistake, ...]
    run: Run[float]
    shown: Decimal
    """The result as an option displays it. Options are compared by this alone."""
    near_tie: bool


def work(givens: Family, *mistakes: Mistake) -> Outcome | None:
    """Run the computation with these mistakes in it, or give None if that has no result."""
    try:
        with np.errstate(divide="raise", invalid="raise", over="raise"):
            run = record(givens.compute, [each.replacement for each in mistakes])
        if not math.isfinite(run.result):
            return None
    except ArithmeticError:
        return None
    decimals = givens.decimals()
    return Outcome(mistakes, run, rounded(run.result, decimals), near_tie(run.result, decimals))


def why_not(givens: Family, key: Outcome, wrong: Outcome) -> str:
    """Tell each mistake with its numbers, at the first step where it changes them."""
    first, *others = wrong.mistakes
    if others:
        # The second mistake is told against a run that already holds the first.
        alone = record(givens.compute, [first.replacement])
        told = f"Two mistakes. {_tell(first, key.run, alone)} {_tell(others[0], alone, wrong.run)}"
    else:
        told = _tell(first, key.run, wrong.run)
    return f"{told} That leads to {fixed(wrong.run.result, givens.decimals())}."


def _tell(mistake: Mistake, without: Run[float], made: Run[float]) -> str:
    step = mistake.replacement.step
    pairs = zip(map(_write, without.results(step)), map(_write, made.results(step)), strict=False)
    right, wrong = next((pair for pair in pairs if pair[0] != pair[1]), ("", ""))
    return mistake.why_not.replace("{right}", right).replace("{wrong}", wrong)


def _write(result: object) -> str:
    values = np.ravel(np.asarray(result)).tolist()
    return number(values[0]) if len(values) == 1 else vector(values)
