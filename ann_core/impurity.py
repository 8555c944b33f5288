"""How mixed the classes are in a node of a decision tree. Both measures are 0 for one class."""

from collections.abc import Sequence
from math import log2


def gini(counts: Sequence[float]) -> float:
    """1 − Σp²"""
    return 1 - sum(share * share for share in _shares(counts))


def entropy(counts: Sequence[float]) -> float:
    """−Σp log₂ p, in bits."""
    return -sum(share * log2(share) for share in _shares(counts) if share)


def _shares(counts: Sequence[float]) -> list[float]:
    total = sum(counts)
    if total <= 0 or min(counts) < 0:
        raise ValueError("Give counts of 0 or more, and at least one above 0.")
    return [count / total for count in counts]
