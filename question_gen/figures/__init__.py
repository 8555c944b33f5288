"""Figures, as SVG with a text alternative.

A figure only pictures what its stem already says, so every question can be answered without it.
"""

from question_gen.figures.svg import Figure

__all__ = ["Figure"]
