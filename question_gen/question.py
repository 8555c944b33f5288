"""A finished question. Every text in it is Markdown, with LaTeX between dollar signs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from question_gen.figures import Figure
from question_gen.typed import Numeric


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
    hints: tuple[str, ...]
    """The steps of the solution, short of the one that gives the answer."""
    figure: Figure | None = None
    numeric: Numeric | None = None
    """How to mark a typed answer, if the answer is a number."""
    mistaken: Callable[[], Sequence[Option]] = field(default=tuple, compare=False, repr=False)
    """Works out every wrong value that can be explained, for diagnosing a typed answer."""
    draws: int = 1
    """How many draws it took to get a fair question."""

    def as_data(self) -> dict[str, Any]:
        """What JSON can hold of it."""
        return {
            "family": self.family,
            "tier": self.tier,
            "givens": self.givens,
            "stem": self.stem,
            "options": [asdict(option) for option in self.options],
            "solution": self.solution,
            "hints": self.hints,
            "figure": self.figure and asdict(self.figure),
        }
