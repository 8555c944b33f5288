"""The trainable parameters of multi-head self-attention.

In tier 1 the heads share the model's width. In tier 2 they have a width of their own, and only some
projections may have biases. Tier 3 is a stack of layers whose heads share keys and values.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from ann_core import Run
from ann_core.attention import head_width
from ann_core.transformer_counting import (
    AttentionShape,
    count_attention,
    count_output_projection,
    count_query_key_value,
    count_stack,
)
from question_gen.families.attention import counting_mistakes as shared
from question_gen.families.attention.wording import attention_working
from question_gen.family import Family, mistake
from question_gen.numbers import added, number
from question_gen.topics import Topic
from question_gen.wording import counted

BIASES = {
    (True, True): "Every projection has biases.",
    (False, False): "No projection has biases.",
    (False, True): "Only the output projection has biases.",
    (True, False): "Every projection but the output projection has biases.",
}


@dataclass(frozen=True)
class AttentionParamCount(Family):
    context: int
    width: int
    heads: int
    qkv_biases: bool
    output_biases: bool
    output_projection: bool = True
    """Whether the output projection is to be counted."""
    head_width: int | None = None
    """If not given, the heads share the model's width."""
    key_value_heads: int | None = None
    layers: int = 1

    id = "attention-param-count"
    topic = Topic.ATTENTION
    place = 30
    mistakes = (
        shared.OMIT_OUTPUT_PROJECTION,
        shared.MULTIPLY_BY_HEADS,
        shared.ONE_HEAD_ONLY,
        shared.DROP_BIAS,
        mistake(
            "length-dependent",
            count_attention,
            lambda count, shape: count(replace(shape, width=shape.context)),
            "The sequence length, {context}, is used where the width of a token, {width}, belongs, "
            "so a layer comes to {wrong} instead of {right}. Every position uses the same weights.",
        ),
        shared.COUNT_ABSENT_BIAS,
        mistake(
            "count-output-projection",
            count_output_projection,
            lambda count, shape: count(replace(shape, output_projection=True)),
            "An output projection of {wrong} parameters is counted, although the question is "
            "about the queries, keys and values alone.",
        ),
        mistake(
            "ignore-shared-heads",
            count_query_key_value,
            lambda count, shape: count(replace(shape, key_value_heads=None)),
            "Every head is given keys and values of its own, so the query, key and value "
            "projections come to {wrong:sum} instead of {right:sum}.",
        ),
        mistake(
            "share-queries-too",
            count_query_key_value,
            lambda count, shape: count(shape)[-1:] * 3,
            "The queries are shared as the keys and values are, so the three projections come to "
            "{wrong:sum} instead of {right:sum}.",
        ),
        shared.ONE_BLOCK_ONLY,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        shared_heads = rng.randint(1, 4) if tier == 3 else None
        heads = shared_heads * rng.randint(2, 4) if shared_heads else rng.randint(2, 8)
        each = rng.choice([rng.randint(2, 12), rng.randint(2, 32), rng.choice([8, 16, 32, 48, 64])])
        width = heads * each
        if tier == 2:
            width = rng.randint(max(4, width // 3), width * 2)
        qkv_biases, with_output = rng.random() < 0.5, rng.random() < 0.6
        return cls(
            context=rng.randint(max(3, width // 3), width * 2),
            width=width,
            heads=heads,
            qkv_biases=qkv_biases,
            output_biases=rng.random() < 0.5 if with_output and tier > 1 else qkv_biases,
            output_projection=with_output,
            head_width=each if tier == 2 else None,
            key_value_heads=shared_heads,
            layers=rng.randint(2, 6) if tier == 3 else 1,
        )

    @property
    def shape(self) -> AttentionShape:
        return AttentionShape(
            self.context,
            self.width,
            self.heads,
            head_width(self.width, self.heads) if self.head_width is None else self.head_width,
            self.key_value_heads,
            self.qkv_biases,
            self.output_biases,
            self.output_projection,
        )

    def faults(self) -> Iterator[str]:
        return self.refusal()

    def compute(self) -> float:
        return count_stack(count_attention(self.shape), self.layers)

    def decimals(self) -> int:
        return 0

    def stem(self) -> str:
        subject = "A self-attention layer reads"
        if self.layers > 1:
            subject = f"A model has {self.layers} self-attention layers, with separate weights. "
            subject += "Each reads"
        kind = "query head" if self.key_value_heads else "head"
        heads = counted(self.heads, kind)
        if self.head_width is None:
            heads += ", which share that width equally." if self.heads > 1 else " of that width."
        else:
            heads += f", each with queries, keys and values of width {self.head_width}."
        if count := self.key_value_heads:
            heads += (
                f" They use only {counted(count, 'key head')} and {counted(count, 'value head')} "
                "between them, each as wide as a query head (grouped-query attention)."
            )
        asked = "in all" if self.layers > 1 else "in the layer"
        if self.output_projection:
            projections = (
                "Projections make the queries, keys and values, and an output projection takes the "
                f"joined heads back to width {number(self.width)}. "
                f"{BIASES[self.qkv_biases, self.output_biases]}"
            )
        else:
            projections = (
                f"The query, key and value projections have {'no ' * (not self.qkv_biases)}biases."
            )
            asked = "in those projections alone" + ", over all the layers" * (self.layers > 1)
        return (
            f"{subject} {number(self.context)} tokens, each of width {number(self.width)}. "
            f"{'Each layer' if self.layers > 1 else 'It'} has {heads} {projections} "
            f"How many trainable parameters are there {asked}?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        shape = self.shape
        parts = [*run[count_query_key_value], run[count_output_projection]]
        lines = [
            f"Side by side, the heads are {shape.heads} × {shape.head_width} = "
            f"{number(shape.heads * shape.head_width)} wide. The number of tokens plays no part.",
            *attention_working(shape, run),
            f"In one layer, that makes {added(filter(None, parts))} = "
            f"{number(run[count_attention])}.",
        ]
        if self.layers > 1:
            lines.append(
                f"All the layers have {self.layers} × {number(run[count_attention])} = "
                f"{number(run.result)}."
            )
        return lines
