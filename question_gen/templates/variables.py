"""What a template draws: a number from a range, or one of some choices."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, NamedTuple

from question_gen.numbers import decimals_in
from question_gen.templates.formulas import TemplateError

LARGEST = 1e12
MOST_DECIMALS = 8


class Variable(NamedTuple):
    draw: Callable[[Random], float | str]
    words: tuple[str, ...] = ()
    """Its choices, unless they are all numbers."""


def compile_variable(name: str, written: Mapping[str, Any]) -> Variable:
    if set(written) == {"choices"}:
        return _choice(name, written["choices"])
    if set(written) - {"step"} != {"min", "max"}:
        raise TemplateError(f"variable {name}: give either 'min' and 'max', or 'choices'")
    low, high = _checked(name, written["min"]), _checked(name, written["max"])
    step = _checked(name, written.get("step", 1 / 10 ** max(decimals_in(low), decimals_in(high))))
    if low > high or step <= 0:
        raise TemplateError(f"variable {name}: 'min' must not exceed 'max', and 'step' is above 0")
    steps = int(round((high - low) / step, 6))
    decimals = max(decimals_in(low), decimals_in(step))
    return Variable(lambda rng: round(low + step * rng.randint(0, steps), decimals))


def _choice(name: str, choices: list[Any]) -> Variable:
    try:
        parsed = [float(str(each).replace("−", "-")) for each in choices]
    except ValueError:
        words = tuple(map(str, choices))
        return Variable(lambda rng: rng.choice(words), words)
    numbers = [_checked(name, each) for each in parsed]
    return Variable(lambda rng: rng.choice(numbers))


def _checked(name: str, value: float) -> float:
    """A stem must print exactly the number that is used."""
    if not abs(value) <= LARGEST or round(value, MOST_DECIMALS) != value:
        raise TemplateError(
            f"variable {name}: keep it within ±{LARGEST:.0e}, with up to {MOST_DECIMALS} decimals"
        )
    return float(value)
