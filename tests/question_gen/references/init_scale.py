"""The variance as one fraction, and then the measure that is asked for."""

from decimal import Decimal


def answers(made, fan_in, fan_out, scheme, measure="deviation", gain=1, input_deviation=None):
    if "fan-swap" in made:
        fan_in, fan_out = fan_out, fan_in
    he = (scheme == "he") != ("wrong-init-scheme" in made)
    above, below = Decimal(2), fan_in if he else fan_in + fan_out
    if input_deviation:
        power = 1 if "skip-square" in made else 2
        terms = 1 if "one-path-only" in made else fan_in**2 if "add-stds" in made else fan_in
        above *= input_deviation**power * terms
    if "omit-gain" not in made:
        above *= gain if "gain-not-squared" in made else gain**2
    if "variance-std-swap" in made:
        measure = {"variance": "deviation", "deviation": "variance"}[measure]
    if "uniform-normal-swap" in made:
        measure = {"limit": "deviation", "deviation": "limit"}[measure]
    if measure == "variance":
        return [above / below]
    return [(above * (3 if measure == "limit" else 1) / below).sqrt()]
