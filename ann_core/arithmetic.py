"""The smallest steps, which slopes, odds and losses have in common."""

from ann_core.arrays import Array
from ann_core.steps import step


@step
def complement(value: Array) -> Array:
    """1 − value"""
    return 1 - value


@step
def square(value: Array) -> Array:
    """value²"""
    return value * value
