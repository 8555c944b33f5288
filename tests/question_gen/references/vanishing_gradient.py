"""A gradient at the start of a chain, in 28-digit decimal arithmetic."""

from decimal import Decimal
from math import prod


def slope(made, a, activation):
    if "value-as-derivative" in made:
        return a
    if "assume-steepest-slope" in made:
        return Decimal("0.25") if activation == "sigmoid" else 1
    return a - a * a if (activation == "sigmoid") != ("wrong-derivative" in made) else 1 - a * a


def answers(made, gradient, weights, slopes=(), outputs=(), activation="sigmoid"):
    slopes = slopes or [slope(made, a, activation) for a in outputs]
    if "omit-downstream-weight" in made:
        weights = [1] * len(weights)
    if "omit-activation-derivative" in made:
        slopes = [1] * len(slopes)
    factors = [w * s for w, s in zip(weights, slopes, strict=True)]
    chains = [factors[1:], factors + factors[:1]] if "off-by-one" in made else [factors]
    if "last-layer-only" in made:
        chains = [factors[-1:]]
    combine = sum if "add-for-multiply" in made else prod
    return [combine(each) * (1 if "omit-upstream" in made else gradient) for each in chains]
