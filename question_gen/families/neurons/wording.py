"""What the stems on neurons and losses have in common: activations, classes and tables."""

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


def table(heading: Sequence[str], rows: Iterable[Iterable[str | float]]) -> str:
    """A Markdown table, set off from the text before and after it."""
    lines = [
        f"| {' | '.join(cell if isinstance(cell, str) else number(cell) for cell in row)} |"
        for row in (heading, ["---"] * len(heading), *rows)
    ]
    return "\n\n" + "\n".join(lines) + "\n\n"
