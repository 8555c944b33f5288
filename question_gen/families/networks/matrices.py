"""Small matrices in a stem, as Markdown tables."""

from collections.abc import Sequence

from question_gen.numbers import number

Matrix = tuple[tuple[float, ...], ...]

LARGEST_SIDE = 9
"""Rows and columns are numbered with one digit, so that a subscript needs no braces."""


def table(
    corner: str,
    matrix: Sequence[Sequence[float]],
    columns: Sequence[str] = (),
    rows: Sequence[str] = (),
) -> str:
    """Rows and columns are numbered from 1 unless they are named."""
    columns = columns or [f"Column {n + 1}" for n in range(len(matrix[0]))]
    rows = rows or [f"Row {n + 1}" for n in range(len(matrix))]
    lines = [
        [corner, *columns],
        ["---", *["--:"] * len(columns)],
        *([name, *map(number, row)] for name, row in zip(rows, matrix, strict=True)),
    ]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
