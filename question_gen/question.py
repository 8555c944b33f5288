"""A finished question. Every text in it is Markdown, with LaTeX between dollar signs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


class NoQuestion(ValueError):
    """The numbers do not make a fair question."""


@dataclass(frozen=True)
class Option:
    text: str
    value: float | None
    """The number shown."""
    correct: bool
    mistakes: tuple[str, ...] = ()
    why_not: str | None = None


@dataclass(frozen=True)
class Question:
    family: str
    tier: int
    givens: Mapping[str, Any]
    stem: str
    options: tuple[Option, ...]
    solution: str
