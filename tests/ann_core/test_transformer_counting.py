from dataclasses import replace

import pytest

from ann_core.transformer_counting import (
    AttentionShape,
    BlockShape,
    TransformerShape,
    count_attention,
    count_feed_forward,
    count_query_key_value,
    count_token_embedding,
    count_transformer,
)

ATTENTION = AttentionShape(context=1024, width=768, heads=12, head_width=64, qkv_biases=False)
BLOCK = BlockShape(ATTENTION, feed_forward_width=3072)
GPT2 = TransformerShape(BLOCK, blocks=12, vocabulary=50_257)


def gpt2_small():
    """Sebastian Raschka, "LLMs from scratch", chapter 4. The last has Q, K and V biases."""
    biased = replace(BLOCK, attention=replace(ATTENTION, qkv_biases=True))
    models = [GPT2, replace(GPT2, tied=False), replace(GPT2, block=biased)]
    parts = [count_attention(ATTENTION), sum(count_feed_forward(BLOCK))]
    return [*parts, *map(count_transformer, models)]


def gpt3():
    """3Blue1Brown's lessons on GPT and on attention."""
    head = AttentionShape(context=2048, width=12_288, heads=1, head_width=128, qkv_biases=False)
    return [count_token_embedding(50_257, 12_288), count_query_key_value(head)[0]]


@pytest.mark.parametrize(
    ("work", "published"),
    [
        (gpt2_small, [2_360_064, 4_722_432, 124_412_160, 163_009_536, 124_439_808]),
        (gpt3, [617_558_016, 1_572_864]),
    ],
    ids=["gpt2-small", "3b1b-gpt3"],
)
def test_worked_examples_reproduce(work, published):
    assert work() == published


def test_shared_heads_shrink_only_the_keys_and_values():
    shared = replace(ATTENTION, key_value_heads=3)
    assert count_query_key_value(shared) == [768 * 768, 768 * 192, 768 * 192]


def test_a_gate_adds_a_second_widening_layer():
    gated = replace(BLOCK, gated=True, feed_forward_biases=False)
    assert count_feed_forward(gated) == [768 * 3072] * 3


def test_fixed_positions_are_not_counted():
    assert count_transformer(replace(GPT2, learned_positions=False)) == 124_412_160 - 1024 * 768


@pytest.mark.parametrize(
    ("shape", "name", "size"),
    [
        (ATTENTION, "heads", 0),
        (ATTENTION, "key_value_heads", 5),
        (BLOCK, "feed_forward_width", -1),
        (GPT2, "vocabulary", 0),
    ],
)
def test_an_impossible_size_is_refused(shape, name, size):
    with pytest.raises(ValueError, match=f"{name} is {size}"):
        replace(shape, **{name: size})
