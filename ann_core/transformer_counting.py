"""How many parameters an attention layer or a whole transformer has, from its sizes alone.

Every position goes through the same weights, so the length of the context matters only to a table
of learned positions.
"""

from dataclasses import dataclass

from ann_core.checks import check_positive
from ann_core.counting import count_parameters
from ann_core.steps import step


@dataclass(frozen=True)
class AttentionShape:
    """It reads `context` tokens of `width` numbers each, and writes as many."""

    context: int
    width: int
    heads: int
    head_width: int
    key_value_heads: int | None = None
    """Fewer than `heads` in grouped-query attention, where heads share their keys and values."""
    qkv_biases: bool = True
    output_biases: bool = True
    output_projection: bool = True

    def __post_init__(self) -> None:
        check_positive(
            context=self.context, width=self.width, heads=self.heads, head_width=self.head_width
        )
        shared = self.key_value_heads
        if shared is not None and (shared < 1 or self.heads % shared):
            raise ValueError(
                f"key_value_heads is {shared}. Give a divisor of the {self.heads} heads."
            )


@dataclass(frozen=True)
class BlockShape:
    """Attention, a feed-forward network and two layer norms."""

    attention: AttentionShape
    feed_forward_width: int
    feed_forward_biases: bool = True
    gated: bool = False
    """A gated feed-forward network, such as SwiGLU, widens through two layers side by side."""

    def __post_init__(self) -> None:
        check_positive(feed_forward_width=self.feed_forward_width)


@dataclass(frozen=True)
class TransformerShape:
    """Embeddings, a stack of blocks, a final layer norm and an output layer with no biases."""

    block: BlockShape
    blocks: int
    vocabulary: int
    learned_positions: bool = True
    tied: bool = True
    """Whether the output layer reuses the table of token embeddings."""

    def __post_init__(self) -> None:
        check_positive(blocks=self.blocks, vocabulary=self.vocabulary)


@step
def count_projection(inputs: int, outputs: int, biases: bool) -> int:
    """A projection is one dense layer with no activation."""
    return count_parameters((inputs, outputs), biases)


@step
def joined_width(shape: AttentionShape, heads: int) -> int:
    """The width of so many heads side by side."""
    return heads * shape.head_width


@step
def count_query_key_value(shape: AttentionShape) -> list[int]:
    shared = shape.key_value_heads or shape.heads
    return [
        count_projection(shape.width, joined_width(shape, heads), shape.qkv_biases)
        for heads in (shape.heads, shared, shared)
    ]


@step
def count_output_projection(shape: AttentionShape) -> int:
    """It takes the joined heads back to the model's width."""
    if not shape.output_projection:
        return 0
    return count_projection(joined_width(shape, shape.heads), shape.width, shape.output_biases)


@step
def count_attention(shape: AttentionShape) -> int:
    return sum(count_query_key_value(shape)) + count_output_projection(shape)


@step
def count_feed_forward(block: BlockShape) -> list[int]:
    """For each of its layers: out to the feed-forward width, and back again."""
    width, inner = block.attention.width, block.feed_forward_width
    sizes = [*[(width, inner)] * (2 if block.gated else 1), (inner, width)]
    return [count_projection(*each, block.feed_forward_biases) for each in sizes]


@step
def count_layer_norm(width: int) -> int:
    """A scale and a shift for each number of a token."""
    return 2 * width


@step
def count_block_norms(width: int) -> list[int]:
    """One layer norm goes with the attention, and one with the feed-forward network."""
    return [count_layer_norm(width) for _ in range(2)]


@step
def count_block(block: BlockShape) -> int:
    return (
        count_attention(block.attention)
        + sum(count_feed_forward(block))
        + sum(count_block_norms(block.attention.width))
    )


@step
def count_stack(each: int, layers: int) -> int:
    """Layers of one shape still have a set of parameters apiece."""
    if layers < 1:
        raise ValueError(f"A stack of {layers} is empty. Give at least 1 layer or block.")
    return layers * each


@step
def count_token_embedding(vocabulary: int, width: int) -> int:
    return vocabulary * width


@step
def count_position_embedding(context: int, width: int, learned: bool) -> int:
    """Fixed positions, such as sinusoids, are computed and not trained."""
    return context * width if learned else 0


@step
def count_output_layer(width: int, vocabulary: int, tied: bool) -> int:
    return 0 if tied else width * vocabulary


def count_transformer(model: TransformerShape) -> int:
    context, width = model.block.attention.context, model.block.attention.width
    return (
        count_stack(count_block(model.block), model.blocks)
        + count_token_embedding(model.vocabulary, width)
        + count_position_embedding(context, width, model.learned_positions)
        + count_layer_norm(width)
        + count_output_layer(width, model.vocabulary, model.tied)
    )
