"""What the texts of several topics have in common: activations, classes, lists and tables."""

from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase

from question_gen.family import Setting
from question_gen.numbers import number

NAMES = {"sigmoid": "sigmoid", "tanh": "tanh", "relu": "ReLU"}
FORMULAS = {
    "sigmoid": "1 / (1 + e^{−z})",
    "tanh": "(e^{z} − e^{−z}) / (e^{z} + e^{−z})",
    "relu": r"\max(0, z)",
}

CLASSES = tuple(ascii_uppercase)
"""Classes have letters, so that nobody need ask whether they are counted from 0 or from 1."""

EXAMPLES: dict[Setting, str] = {"plain": "example", "credit": "borrower", "clinical": "patient"}
_CLASSIFIERS: dict[Setting, str] = {
    "plain": "A network sorts examples into classes",
    "credit": "A lender's network sorts borrowers into rating classes",
    "clinical": "A triage network sorts patients into urgency classes",
}


def classifier(setting: Setting, classes: int) -> str:
    """The opening sentence of a stem about several classes."""
    return f"{_CLASSIFIERS[setting]} {listed(CLASSES[:classes])}."


def class_faults(where: str, name: str, classes: int) -> Iterator[str]:
    if classes < 2:
        yield "There are fewer than two classes. Give a value for each of two or more."
    elif name not in CLASSES[:classes]:
        yield f"{where} is {name!r}. Choose from {', '.join(CLASSES[:classes])}."


def listed(words: Sequence[str]) -> str:
    """A, B and C"""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def counted(count: int, noun: str) -> str:
    """1 bias, 1,024 biases"""
    ending = "es" if noun.endswith("s") else "s"
    return f"{number(count)} {noun}{ending * (count != 1)}"


def multiplied(factors: Iterable[float]) -> str:
    """28 × 28 × 3"""
    return " × ".join(map(number, factors))


def set_off(*blocks: str) -> str:
    """Markdown needs a blank line on each side of a table or a list."""
    return "\n\n".join(["", *blocks, ""])


def numbered(items: Iterable[str]) -> str:
    """A numbered list, set off from the text before and after it."""
    return set_off("\n".join(f"{n}. {item}" for n, item in enumerate(items, start=1)))


def table(heading: Sequence[str], rows: Iterable[Iterable[str | float]]) -> str:
    """A Markdown table, set off from the text before and after it."""
    return set_off(_lines([heading, ["---"] * len(heading), *rows]))


def matrix_table(
    corner: str,
    matrix: Sequence[Sequence[float]],
    columns: Sequence[str] = (),
    rows: Sequence[str] = (),
) -> str:
    """Rows and columns are numbered from 1 unless they are named.

    It is not set off, because several often stand one after another.
    """
    columns = columns or [f"Column {n + 1}" for n in range(len(matrix[0]))]
    rows = rows or [f"Row {n + 1}" for n in range(len(matrix))]
    body = ([name, *map(number, row)] for name, row in zip(rows, matrix, strict=True))
    return _lines([[corner, *columns], ["---", *["--:"] * len(columns)], *body])


def _lines(rows: Iterable[Iterable[str | float]]) -> str:
    return "\n".join(
        f"| {' | '.join(cell if isinstance(cell, str) else number(cell) for cell in row)} |"
        for row in rows
    )
