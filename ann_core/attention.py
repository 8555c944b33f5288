"""Scaled dot-product attention: softmax(QKᵀ / √dₖ) V.

Each token's query is compared with every token's key. A softmax turns those scores into weights
that add up to 1, and the token's output is the average of the values under those weights.

Tokens are rows: keys are (tokens, dₖ), values (tokens, dᵥ), and queries (dₖ,) or (queries, dₖ).
"""

from math import sqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ann_core.activations import softmax
from ann_core.arrays import Array, array
from ann_core.steps import step

Mask = NDArray[np.bool_]
"""True where a query may attend to a key."""


@step
def head_width(model_width: int, heads: int) -> int:
    """dₖ, when the heads share the model's width equally."""
    if min(model_width, heads) < 1 or model_width % heads:
        raise ValueError(
            f"A width of {model_width} cannot be shared among {heads} heads. "
            "Give a width that is a multiple of the number of heads."
        )
    return model_width // heads


@step
def match_keys(queries: Array, keys: Array) -> Array:
    """q·k, for each query and each key."""
    if keys.ndim != 2 or queries.shape[-1:] != keys.shape[1:]:
        raise ValueError(
            f"Queries of shape {queries.shape} do not fit keys of shape {keys.shape}. "
            "Give one row for each key, as long as a query."
        )
    return queries @ keys.T


@step
def scale_scores(scores: Array, key_width: float) -> Array:
    """Longer vectors have larger dot products, which would saturate the softmax."""
    if key_width <= 0:
        raise ValueError(f"The key width is {key_width}. Give one above 0, or 1 for no scaling.")
    return scores / sqrt(key_width)


@step
def causal_mask(tokens: int) -> Mask:
    """Each token sees itself and those before it."""
    return np.tri(tokens, dtype=np.bool_)


@step
def masked_softmax(scores: Array, visible: Mask | None) -> Array:
    """A hidden key scores −∞, so that its weight is 0 and the others still add up to 1."""
    if visible is None:
        return softmax(scores)
    if visible.shape != scores.shape or not visible.any(axis=-1).all():
        raise ValueError(
            f"The mask must have the shape of the scores, {scores.shape}, "
            "and leave each query at least one key."
        )
    return softmax(np.where(visible, scores, -np.inf))


@step
def mix_values(weights: Array, values: Array) -> Array:
    """Σ weight × value"""
    if weights.shape[-1:] != values.shape[:1]:
        raise ValueError(
            f"There are {weights.shape[-1]} keys, but the values have shape {values.shape}. "
            "Give one row of values for each key."
        )
    return weights @ values


def attention_weights(
    queries: ArrayLike, keys: ArrayLike, visible: Mask | None = None, key_width: float | None = None
) -> Array:
    """A row of weights for each query. dₖ is the length of a key, unless `key_width` is given."""
    scores = match_keys(array(queries), array(keys))
    width = np.shape(keys)[1] if key_width is None else key_width
    return masked_softmax(scale_scores(scores, width), visible)


@step
def attend(
    queries: ArrayLike,
    keys: ArrayLike,
    values: ArrayLike,
    visible: Mask | None = None,
    key_width: float | None = None,
) -> Array:
    """The output for each query."""
    return mix_values(attention_weights(queries, keys, visible, key_width), array(values))


@step
def attention_between(
    queries: ArrayLike,
    keys: ArrayLike,
    asking: int,
    attended: int,
    causal: bool = False,
    key_width: float | None = None,
) -> float:
    """The weight that one query gives one key, counting from 0. Only that row is worked out."""
    queries, keys = array(queries), array(keys)
    if not (0 <= asking < len(queries) and 0 <= attended < len(keys)):
        raise ValueError(
            f"There is no query {asking} and key {attended} among {len(queries)} queries and "
            f"{len(keys)} keys. Count from 0."
        )
    if causal and len(queries) != len(keys):
        raise ValueError("A causal mask needs one query and one key for each token.")
    visible = causal_mask(len(keys))[asking] if causal else None
    return float(attention_weights(queries[asking], keys, visible, key_width)[attended])
