"""The strengths of a penalty, as the families on regularisation draw, check and name them."""

from collections.abc import Iterator
from random import Random

from question_gen.numbers import number

STRENGTHS = (0.05, 0.08, 0.1, 0.12, 0.15, 0.2, 0.25, 0.3, 0.4, 0.6)


def draw_strengths(rng: Random, kind: str) -> tuple[float, float]:
    """λ₁ and λ₂ for "lasso", "ridge" or "elastic net". They differ, so that a swap shows."""
    l1, l2 = rng.sample(STRENGTHS, 2)
    return 0.0 if kind == "ridge" else l1, 0.0 if kind == "lasso" else l2


def strength_faults(l1: float, l2: float) -> Iterator[str]:
    if min(l1, l2) < 0 or max(l1, l2) == 0:
        yield f"l1 is {l1} and l2 is {l2}. Give each as 0 or more, and at least one above 0."


def penalty_in_words(l1: float, l2: float, sum_sign: str = "") -> str:
    """The penalty's name, formula and strengths. `sum_sign` is for more than one weight."""
    sizes, squares = f"{sum_sign}|w|", f"{sum_sign}w^2"
    if l1 and l2:
        return (
            f"the elastic-net penalty $λ_1 {sizes} + λ_2 {squares}$, with $λ_1 = {number(l1)}$ "
            f"and $λ_2 = {number(l2)}$"
        )
    if l1:
        return f"the L1 (LASSO) penalty $λ {sizes}$, with $λ = {number(l1)}$"
    return f"the L2 (ridge) penalty $λ {squares}$, with $λ = {number(l2)}$"
