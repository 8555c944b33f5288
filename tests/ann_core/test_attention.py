import numpy as np
import pytest
from numpy.testing import assert_allclose

from ann_core.attention import (
    attend,
    attention_between,
    attention_weights,
    causal_mask,
    head_width,
    match_keys,
)


def illustrated():
    """From "Illustrated Self-Attention", whose headline (2, 7, 1.5) uses rounded weights."""
    tokens = np.array([[1, 0, 1, 0], [0, 2, 0, 2], [1, 1, 1, 1]])
    queries = tokens @ [[1, 0, 1], [1, 0, 0], [0, 0, 1], [0, 1, 1]]
    keys = tokens @ [[0, 0, 1], [1, 1, 0], [0, 1, 0], [1, 1, 0]]
    values = tokens @ [[0, 2, 0], [0, 3, 0], [1, 0, 3], [1, 1, 0]]
    unscaled = [[1.9366, 6.6831, 1.5951], [2, 7.964, 0.054], [1.9997, 7.7599, 0.3584]]
    yield attend(queries, keys, values, key_width=1), unscaled
    yield attend(queries[0], keys, values), [1.8639, 6.3194, 1.7042]


def raschka():
    """Sebastian Raschka, "LLMs from scratch", chapter 3."""
    tokens = np.array(
        [
            [0.43, 0.15, 0.89],
            [0.55, 0.87, 0.66],
            [0.57, 0.85, 0.64],
            [0.22, 0.58, 0.33],
            [0.77, 0.25, 0.10],
            [0.05, 0.80, 0.55],
        ]
    )
    weights = [0.1385, 0.2379, 0.2333, 0.124, 0.1082, 0.1581]
    yield match_keys(tokens[1], tokens), [0.9544, 1.495, 1.4754, 0.8434, 0.707, 1.0865]
    yield attention_weights(tokens[1], tokens, key_width=1), weights
    yield attend(tokens[1], tokens, tokens, key_width=1), [0.4419, 0.6515, 0.5683]


@pytest.mark.parametrize(
    "example", [illustrated, raschka], ids=["illustrated-self-attention", "raschka-attention"]
)
def test_worked_examples_reproduce(example):
    for ours, published in example():
        assert_allclose(ours, published, rtol=0, atol=6e-5)


def test_under_a_causal_mask_a_token_attends_as_if_no_later_one_existed():
    queries, keys = np.random.default_rng(0).normal(size=(2, 4, 3))
    weights = attention_weights(queries, keys, causal_mask(4))
    for row in range(4):
        alone = attention_weights(queries[row], keys[: row + 1])
        assert_allclose(weights[row], [*alone, *[0] * (3 - row)])
        assert_allclose(
            weights[row], [attention_between(queries, keys, row, n, True) for n in range(4)]
        )


def test_huge_scores_do_not_overflow_even_where_the_largest_is_hidden():
    weights = attention_weights([[1e3], [1e3]], [[-1e3], [1e3]], causal_mask(2))
    assert weights.tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: attention_weights([1, 2], [[1, 2, 3]]), "do not fit keys"),
        (lambda: attention_weights([1], [[1]], key_width=0), "key width is 0"),
        (lambda: attention_weights([1], [[1]], np.array([False])), "at least one key"),
        (lambda: attend([1], [[1], [2]], [[1]]), "one row of values for each key"),
        (lambda: attention_between([[1]], [[1]], 0, 1), "Count from 0"),
        (lambda: attention_between([[1]], [[1], [2]], 0, 0, True), "causal mask needs"),
        (lambda: head_width(10, 4), "cannot be shared among 4 heads"),
    ],
)
def test_what_does_not_fit_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
