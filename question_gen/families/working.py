"""Pieces of working that families in several topics write, mostly as LaTeX without its dollars."""

from collections.abc import Iterable

from question_gen.numbers import equals, number, operand, products
from question_gen.wording import FORMULAS


def weighed(weights: Iterable[float], inputs: Iterable[float], bias: float) -> str:
    """0.4 × 0.5 + (−0.3) × 2 + 0.1"""
    return f"{products(weights, inputs)} + {operand(bias)}"


def activated(activation: str, z: float) -> str:
    """The activation's formula with z filled in: 1 / (1 + e^{0.3})"""
    return FORMULAS[activation].replace("−z", number(-z)).replace("z", number(z))


def squared(values: Iterable[float]) -> str:
    """0.5^2 + (−2)^2"""
    return " + ".join(f"{operand(each)}^2" for each in values)


def stepped(weight: float, learning_rate: float, gradient: float) -> str:
    """0.8 − 0.1 × (−2.5)"""
    return f"{number(weight)} − {number(learning_rate)} × {operand(gradient)}"


def step_downhill(weight: float, learning_rate: float, gradient: float, result: float) -> str:
    """A whole line of a solution."""
    return f"Step downhill: $w = {stepped(weight, learning_rate, gradient)} {equals(result)}$."


def update_label(done: int, updates: int) -> str:
    """What opens an update's first line, unless it is the only update."""
    return f"Update {done + 1}. " if updates > 1 else ""


def in_turn(gradients: Iterable[float]) -> str:
    """$0.5$, then $−2$"""
    return ", then ".join(f"${number(each)}$" for each in gradients)
