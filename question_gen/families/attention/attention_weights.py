"""The weight that one query gives one key in scaled dot-product attention.

Tier 1 has one query and a stated dₖ. In tier 2 the head is one of several, so dₖ must be told from
the model's width. Tier 3 is self-attention under a causal mask, with a query for every token.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

import numpy as np

from ann_core import Run
from ann_core.activations import exponentiate, normalising_sum
from ann_core.arrays import Array
from ann_core.attention import attention_between
from question_gen.families.attention import head_mistakes as shared
from question_gen.families.attention.head import Head, draw_rows
from question_gen.families.matrices import Matrix
from question_gen.family import SETTINGS, mistake
from question_gen.numbers import equals, number
from question_gen.topics import Track


def _down_the_column(
    between: Callable[..., float],
    queries: Matrix,
    keys: Matrix,
    row: int,
    column: int,
    *rest: object,
) -> float:
    if len(queries) == 1:
        return between(queries, keys, row, column, *rest)
    # Swapping queries with keys transposes the scores, and reversing both transposes the mask.
    last = len(keys) - 1
    return between(keys[::-1], queries[::-1], last - column, last - row, *rest)


def _unexponentiated(_: object, scores: Array) -> Array:
    kept = np.where(np.isfinite(scores), scores, 0)
    if abs(kept.sum()) < 1e-9:
        raise ZeroDivisionError("Scores that cancel have no total to be divided by.")
    return kept


@dataclass(frozen=True)
class AttentionWeights(Head):
    attended: int = 1
    """Whose key the question is about, counting from 1."""

    id = "attention-weights"
    place = 10
    tracks = (Track.UNIVERSITY, Track.CLINICIAN)
    mistakes = (
        shared.OMIT_SCALE,
        shared.OMIT_SQRT,
        shared.SCALE_BY_MODEL_DIM,
        mistake(
            "skip-exp",
            exponentiate,
            _unexponentiated,
            "The scores are divided by their total without being exponentiated, "
            "so the shares are taken of {wrong} instead of {right}.",
        ),
        shared.MASK_AFTER_SOFTMAX,
        mistake(
            "wrong-axis",
            attention_between,
            _down_the_column,
            "The softmax runs over the queries for one key, not over the keys for one query, "
            "so the weight is {wrong} instead of {right}.",
        ),
        shared.MASK_WITH_ZERO,
        shared.MASK_OWN_TOKEN,
        shared.SIGMOID_FOR_SOFTMAX,
        shared.FLIP_Z_SIGN,
        shared.MULTIPLY_FOR_DIVIDE,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        tokens = (rng.randint(2, 3), 3, 4)[tier - 1]
        width = (2, rng.randint(3, 4), 2)[tier - 1]
        asking = rng.choice([2, 3, 3]) if tier == 3 else 1
        return cls(
            queries=draw_rows(rng, tokens if tier == 3 else 1, width, 2),
            keys=draw_rows(rng, tokens, width, 1.5),
            asking=asking,
            causal=tier == 3,
            heads=rng.choice([2, 3, 4, 6, 8]) if tier == 2 else 1,
            attended=rng.randint(1, asking if tier == 3 else tokens),
            setting=rng.choice(SETTINGS),
        )

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if not 1 <= self.attended <= self.seen:
            yield f"attended is {self.attended}. Give a token in view, from 1 to {self.seen}."

    def compute(self) -> float:
        return attention_between(
            self.queries,
            self.keys,
            self.asking - 1,
            self.attended - 1,
            self.causal,
            self.key_width(),
        )

    def asks_probability(self) -> bool:
        return True

    def stem(self) -> str:
        who = f"token {self.asking}'s query" if len(self.queries) > 1 else "the query"
        return f"{self.described()} What weight does {who} give to token {self.attended}?"

    def solution(self, run: Run[float]) -> list[str]:
        power, total = run[exponentiate][self.attended - 1], run[normalising_sum].item()
        return [
            *self.working(run),
            f"Take the share of token {self.attended}: "
            f"${number(power)} / {number(total)} {equals(run.result)}$.",
        ]
