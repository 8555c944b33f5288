"""Mistakes on the way from a query and its keys to the attention weights."""

import numpy as np

from ann_core.activations import exponentiate, sigmoid, softmax
from ann_core.attention import causal_mask, head_width, masked_softmax, scale_scores
from question_gen.family import mistake

OMIT_SCALE = mistake(
    "omit-scale",
    scale_scores,
    lambda scale, scores, width: scale(scores, 1),
    r"The dot products are not divided by $\sqrt{d_k}$, so the scores are {wrong} instead of "
    "{right}. Some courses leave the scale out, but here it is stated.",
)

OMIT_SQRT = mistake(
    "omit-sqrt",
    scale_scores,
    lambda scale, scores, width: scale(scores, width**2),
    "The dot products are divided by $d_k$, not by its square root, "
    "so the scores are {wrong} instead of {right}.",
)

MULTIPLY_FOR_DIVIDE = mistake(
    "multiply-for-divide",
    scale_scores,
    lambda scale, scores, width: scale(scores, 1 / width),
    r"The dot products are multiplied by $\sqrt{d_k}$, not divided by it, "
    "so the scores are {wrong} instead of {right}.",
)

SCALE_BY_MODEL_DIM = mistake(
    "scale-by-model-dim",
    head_width,
    lambda share, model_width, heads: share(model_width, 1),
    "The scale uses the width of the whole model, {wrong}, instead of that of one head, {right}.",
)

FLIP_Z_SIGN = mistake(
    "flip-z-sign",
    exponentiate,
    lambda exp, scores: exp(np.where(np.isfinite(scores), -scores, scores)),
    "Each score's sign is flipped inside the softmax, as it is in a sigmoid, "
    "so the exponentials are {wrong} instead of {right}.",
)

SIGMOID_FOR_SOFTMAX = mistake(
    "sigmoid-for-softmax",
    masked_softmax,
    lambda _, scores, visible: sigmoid(scores) * (1 if visible is None else visible),
    "Each score goes through a sigmoid of its own, so the weights are {wrong} instead of {right}.",
)

MASK_AFTER_SOFTMAX = mistake(
    "mask-after-softmax",
    masked_softmax,
    lambda _, scores, visible: softmax(scores) * (1 if visible is None else visible),
    "The mask is applied after the softmax, so later tokens still take their share, "
    "and the weights are {wrong} instead of {right}.",
)

MASK_WITH_ZERO = mistake(
    "mask-with-zero",
    masked_softmax,
    lambda weigh, scores, visible: weigh(scores * (1 if visible is None else visible), None),
    "A masked token's score is set to 0, not to $−∞$. Since $e^0 = 1$ it still takes a share, "
    "and the weights are {wrong} instead of {right}.",
)

MASK_OWN_TOKEN = mistake(
    "mask-own-token",
    causal_mask,
    lambda mask, tokens: np.tril(mask(tokens), -1),
    "The mask hides each token from itself, so its own key is left out of the softmax.",
)
