"""One component of an attention head's output: the values, averaged under the attention weights.

Tier 1 has two tokens and a stated dₖ. Tier 2 has three, and dₖ must be told from the model's width.
Tier 3 is self-attention under a causal mask, with a query for every token.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Self

import numpy as np

from ann_core import Run
from ann_core.arrays import Array
from ann_core.attention import Mask, attend, causal_mask, masked_softmax, mix_values
from question_gen.families.attention import head_mistakes as shared
from question_gen.families.attention.head import Head, draw_rows
from question_gen.families.matrices import Matrix
from question_gen.family import mistake
from question_gen.numbers import equals, products, vector


def _top_only(weigh: Callable[..., Array], scores: Array, visible: Mask | None) -> Array:
    weights = weigh(scores, visible)
    winners = np.isclose(weights, weights.max(), rtol=1e-9, atol=0)
    return np.asarray(winners / winners.sum())


def _averaged_again(mix: Callable[..., Array], weights: Array, values: Array) -> Array:
    return mix(weights, values) / max(1, int(np.count_nonzero(weights.round(12))))


def _keys_for_values(
    real: Callable[..., Array], query: Array, keys: Matrix, values: Matrix, *rest: object
) -> Array:
    return real(query, keys, keys if len(keys[0]) >= len(values[0]) else values, *rest)


@dataclass(frozen=True)
class AttentionOutput(Head):
    values: Matrix = field(kw_only=True)
    component: int = 1
    """Which number of the output is asked for, counting from 1."""

    id = "attention-output"
    place = 20
    mistakes = (
        shared.OMIT_SCALE,
        mistake(
            "keys-for-values",
            attend,
            _keys_for_values,
            "The weights average the keys, not the values, so the output is {wrong} instead of "
            "{right}.",
        ),
        mistake(
            "skip-softmax",
            masked_softmax,
            lambda _, scores, visible: scores * (1 if visible is None else visible),
            "The scores are used as they are, with no softmax, so the weights are {wrong} instead "
            "of {right}.",
        ),
        mistake(
            "hard-attention",
            masked_softmax,
            _top_only,
            "Only the best-matching token is used, so the weights are {wrong} instead of {right}.",
            rare=True,
        ),
        mistake(
            "uniform-attention",
            masked_softmax,
            lambda weigh, scores, visible: weigh(np.zeros_like(scores), visible),
            "The values are averaged equally, so the weights are {wrong} instead of {right}.",
            rare=True,
        ),
        mistake(
            "round-early",
            mix_values,
            lambda mix, weights, values: mix(weights.round(1), values),
            "The weights are rounded to one decimal before they are used, so the output is {wrong} "
            "instead of {right}.",
            rare=True,
        ),
        shared.OMIT_SQRT,
        shared.SCALE_BY_MODEL_DIM,
        shared.MASK_AFTER_SOFTMAX,
        shared.MASK_OWN_TOKEN,
        shared.SIGMOID_FOR_SOFTMAX,
        shared.FLIP_Z_SIGN,
        mistake(
            "mean-sum-swap",
            mix_values,
            _averaged_again,
            "The weighted sum is divided by the number of tokens, although the weights already "
            "make it an average, so the output is {wrong} instead of {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        tokens, width = tier + 1, 3 if tier == 2 else 2
        return cls(
            queries=draw_rows(rng, tokens if tier == 3 else 1, width, 2),
            keys=draw_rows(rng, tokens, width, 2),
            values=draw_rows(rng, tokens, width, 3),
            asking=rng.choice([2, 3, 3]) if tier == 3 else 1,
            causal=tier == 3,
            heads=rng.choice([2, 3, 4, 6, 8]) if tier == 2 else 1,
            component=rng.randint(1, width),
        )

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        width = len(self.values[0])
        if [len(row) for row in self.values] != [width] * len(self.keys):
            yield f"values must have {len(self.keys)} rows of equal length, one for each key."
        if not 1 <= self.component <= width:
            yield f"component is {self.component}. Give one from 1 to {width}."

    def compute(self) -> float:
        at = self.asking - 1
        visible = causal_mask(len(self.keys))[at] if self.causal else None
        output = attend(self.queries[at], self.keys, self.values, visible, self.key_width())
        return float(output[self.component - 1])

    def plausible(self, value: float) -> bool:
        """An average lies among the numbers that it averages."""
        column = [row[self.component - 1] for row in self.values]
        return min(column) <= value <= max(column)

    def stem(self) -> str:
        whose = f"token {self.asking}'s" if len(self.queries) > 1 else "the"
        return (
            f"{self.described(self.values)} The output is the sum of the values, each times its "
            f"weight. Counting from 1 and rounding only at the end, what is component "
            f"{self.component} of {whose} output?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        weights = run[masked_softmax][: self.seen]
        column = [row[self.component - 1] for row in self.values[: self.seen]]
        return [
            *self.working(run),
            f"Divide each by that total: the weights are ${vector(weights)}$.",
            f"Weigh component {self.component} of the values: "
            f"${products(weights, column)} {equals(run.result)}$.",
        ]
