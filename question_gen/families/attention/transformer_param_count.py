"""The trainable parameters of a transformer.

Tier 1 is one block. Tier 2 is a stack of blocks, whose feed-forward networks may be gated. Tier 3
is a whole language model, with its embeddings, final norm and output layer.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from ann_core import Run
from ann_core.attention import head_width
from ann_core.transformer_counting import (
    AttentionShape,
    BlockShape,
    TransformerShape,
    count_attention,
    count_block,
    count_block_norms,
    count_feed_forward,
    count_layer_norm,
    count_output_layer,
    count_position_embedding,
    count_query_key_value,
    count_stack,
    count_token_embedding,
    count_transformer,
)
from question_gen.families.attention import counting_mistakes as shared
from question_gen.families.attention.wording import projection
from question_gen.family import SETTINGS, Family, mistake
from question_gen.numbers import added, number
from question_gen.topics import Topic, Track
from question_gen.wording import counted

PURPOSES = {"plain": "", "credit": " for loan applications", "clinical": " for clinic notes"}


@dataclass(frozen=True)
class TransformerParamCount(Family):
    width: int
    heads: int
    feed_forward_width: int
    attention_biases: bool
    feed_forward_biases: bool
    gated: bool = False
    blocks: int = 1
    vocabulary: int | None = None
    """If given, the question is about the whole model, and the givens below apply."""
    context: int = 512
    learned_positions: bool = True
    tied: bool = True

    id = "transformer-param-count"
    topic = Topic.ATTENTION
    place = 40
    tracks = (Track.UNIVERSITY, Track.CLINICIAN)
    mistakes = (
        mistake(
            "one-ffn-matrix",
            count_feed_forward,
            lambda count, block: count(block)[:1],
            "The feed-forward network is given one layer only, so it comes to {wrong} instead of "
            "{right:sum}.",
        ),
        mistake(
            "omit-norm-params",
            count_layer_norm,
            lambda _, width: 0,
            "The layer norms are left out, although each has {right} trainable parameters.",
        ),
        mistake(
            "omit-position-embedding",
            count_position_embedding,
            lambda count, context, width, learned: count(context, width, False),
            "The table of learned positions, with {right} parameters, is left out.",
        ),
        mistake(
            "tied-untied-swap",
            count_output_layer,
            lambda count, width, vocabulary, tied: count(width, vocabulary, not tied),
            "Tied and separate output weights are confused, so the output layer adds {wrong} "
            "instead of {right}. Published counts differ on this, so check which is meant.",
        ),
        shared.ONE_BLOCK_ONLY,
        shared.OMIT_OUTPUT_PROJECTION,
        shared.DROP_BIAS,
        shared.COUNT_ABSENT_BIAS,
        shared.MULTIPLY_BY_HEADS,
        mistake(
            "assume-fourfold-ffn",
            count_feed_forward,
            lambda count, block: count(
                replace(block, feed_forward_width=4 * block.attention.width)
            ),
            "The feed-forward width is taken as the usual four times the model's, not "
            "{feed_forward_width}, so that network comes to {wrong:sum} instead of {right:sum}.",
        ),
        mistake(
            "gated-plain-swap",
            count_feed_forward,
            lambda count, block: count(replace(block, gated=not block.gated)),
            "A plain feed-forward network has two layers and a gated one has three. The wrong kind "
            "is counted, which gives {wrong:sum} instead of {right:sum}.",
        ),
        mistake(
            "count-running-stats",
            count_layer_norm,
            lambda count, width: 2 * count(width),
            "Each layer norm is given a running mean and variance, which only a batch norm keeps "
            "and which are never trained, so it comes to {wrong} instead of {right}.",
        ),
        mistake(
            "one-norm-per-block",
            count_block_norms,
            lambda count, width: count(width)[:1],
            "A block is given one layer norm, so its norms come to {wrong} instead of {right:sum}.",
        ),
        mistake(
            "count-fixed-positions",
            count_position_embedding,
            lambda count, context, width, learned: count(context, width, True),
            "The positions are counted as {wrong} parameters, although sinusoids are not trained.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        heads = rng.choice([2, 2, 3, 4, 4, 6, 8])
        width = heads * rng.randint(4, 16)
        attention_biases = rng.random() < 0.5
        block = cls(
            width=width,
            heads=heads,
            feed_forward_width=2 * rng.randint(width * 3 // 4, width * 3),
            attention_biases=attention_biases,
            feed_forward_biases=rng.random() < 0.5,
            gated=tier == 2 and rng.random() < 0.6,
            blocks=1 if tier == 1 else rng.randint(2, 6),
            setting=rng.choice(SETTINGS),
        )
        if tier < 3:
            return block
        return replace(
            block,
            feed_forward_biases=attention_biases,
            vocabulary=10 * rng.randint(10, 200),
            context=rng.choice([32, 50, 64, 100, 128, 200, 256, 400, 512]),
            learned_positions=rng.random() < 0.6,
            tied=rng.random() < 0.5,
        )

    def faults(self) -> Iterator[str]:
        return self.refusal()

    def compute(self) -> float:
        attention = AttentionShape(
            self.context,
            self.width,
            self.heads,
            head_width(self.width, self.heads),
            qkv_biases=self.attention_biases,
            output_biases=self.attention_biases,
        )
        block = BlockShape(attention, self.feed_forward_width, self.feed_forward_biases, self.gated)
        if self.vocabulary is None:
            return count_stack(count_block(block), self.blocks)
        return count_transformer(
            TransformerShape(block, self.blocks, self.vocabulary, self.learned_positions, self.tied)
        )

    def decimals(self) -> int:
        return 0

    def stem(self) -> str:
        width, inner = number(self.width), number(self.feed_forward_width)
        widening = f"a dense layer from {width} to {inner}"
        if self.gated:
            widening = f"two dense layers side by side, each from {width} to {inner}"
        blocks = "one block, which has"
        if self.blocks > 1:
            blocks = f"{self.blocks} blocks, with separate weights. Each has"
        paragraphs = [
            f"A small transformer{PURPOSES[self.setting]} has width {width} and {blocks}:",
            f"- self-attention with {counted(self.heads, 'head')} sharing that width, "
            f"through query, key, value and output projections, {_biases(self.attention_biases)};\n"
            f"- a {'gated ' * self.gated}feed-forward network: {widening}, then one back to "
            f"{width}, {_biases(self.feed_forward_biases)};\n"
            "- two layer norms, each with a learned scale and shift for every dimension.",
        ]
        if self.vocabulary is None:
            asked = "do the blocks have in all" if self.blocks > 1 else "does the block have"
            return "\n\n".join([*paragraphs, f"How many trainable parameters {asked}?"])
        positions = "a learned embedding" if self.learned_positions else "a fixed sinusoidal code"
        output = "reuses the token embeddings" if self.tied else "has weights of its own"
        model = (
            f"The model learns an embedding for each of the {number(self.vocabulary)} tokens in "
            f"its vocabulary, and has {positions} for each of {number(self.context)} positions. "
            f"These all have width {width}. After the blocks come one more layer norm and an "
            f"output layer over the vocabulary, which {output} and has no biases. "
            "How many trainable parameters does the whole model have?"
        )
        return "\n\n".join([*paragraphs, model])

    def solution(self, run: Run[float]) -> list[str]:
        width, inner, biases = self.width, self.feed_forward_width, self.feed_forward_biases
        each, attention = run[count_query_key_value][0], run[count_attention]
        layers, norms, block = run[count_feed_forward], run[count_block_norms], run[count_block]
        lines = [
            "However many heads there are, each of attention's four projections has "
            f"{projection(width, width, self.attention_biases, each)} parameters, which makes "
            f"{number(attention)}.",
            f"The feed-forward network widens with {projection(width, inner, biases, layers[0])}"
            f"{', twice,' * self.gated} and narrows with "
            f"{projection(inner, width, biases, layers[-1])}.",
            f"A layer norm has 2 × {number(width)} = {number(norms[0])}.",
            f"A block has {added([attention, *layers, *norms])} = {number(block)}.",
        ]
        stack = run[count_stack]
        if self.blocks > 1:
            lines.append(f"The blocks have {self.blocks} × {number(block)} = {number(stack)}.")
        if self.vocabulary is None:
            return lines
        tokens, positions = run[count_token_embedding], run[count_position_embedding]
        output = run[count_output_layer]
        placed = "Fixed positions add none"
        if positions:
            placed = f"The positions have {projection(self.context, width, False, positions)}"
        parts = filter(None, [stack, tokens, positions, norms[0], output])
        return [
            *lines,
            f"The token embeddings have {projection(self.vocabulary, width, False, tokens)}, and "
            f"the output layer adds {'as many again' if output else 'none'}. {placed}.",
            f"With the final layer norm, the model has {added(parts)} = {number(run.result)}.",
        ]


def _biases(present: bool) -> str:
    return "all with biases" if present else "with no biases"
