"""Small matrices among the givens."""

Matrix = tuple[tuple[float, ...], ...]

LARGEST_SIDE = 9
"""Rows and columns are numbered with one digit, so that a subscript needs no braces."""
