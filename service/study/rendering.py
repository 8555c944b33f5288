"""From an item to a question that is ready to show. This is the form that is stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any, Self

from question_gen import Figure, Question, generate
from question_gen.numbers import decimals_in
from question_gen.typed import Numeric
from service.banks.generating import family_of
from service.markup import render, render_inline, steps
from service.models import Text


@dataclass
class RenderedOption:
    text: Text
    correct: bool
    why_not: Text | None
    mistakes: list[str]


@dataclass
class MistakenValue:
    value: float
    mistakes: list[str]
    why_not: str


@dataclass
class Rendered:
    """Hints and mistaken values stay in Markdown, since few of them are ever shown."""

    stem: Text
    options: list[RenderedOption]
    solution: Text | None
    hints: list[str]
    multiple: bool = False
    figure: Figure | None = None
    numeric: Numeric | None = None
    mistaken: list[MistakenValue] = field(default_factory=list)

    def fingerprint(self) -> str:
        """The same for two questions that a learner could answer from memory of one another."""
        keys = [option.text.markdown for option in self.options if option.correct]
        return sha256("\n".join([self.stem.markdown, *keys]).encode()).hexdigest()[:16]

    def bare(self) -> Self:
        """It marks every answer alike, but has no texts, and so is a sixth of the size."""
        blank = Text(markdown="", html="")
        return replace(
            self,
            stem=blank,
            options=[replace(o, text=blank, why_not=o.why_not and blank) for o in self.options],
            solution=None,
            hints=[],
            figure=None,
            mistaken=[replace(each, why_not="") for each in self.mistaken],
        )

    def offers(self) -> dict[str, Any]:
        """The mistakes that an answer can show, by option and when it is typed."""
        return {
            "options": [option.mistakes for option in self.options],
            "typed": sorted({id for each in self.mistaken for id in each.mistakes}),
        }


def render_item(
    content: Mapping[str, Any], tier: int, seed: int, tempt: tuple[str, ...] = ()
) -> Rendered:
    """`content` is an item's: a family's id, or a fixed question."""
    if family := family_of(content):
        return _generated(generate(family, seed, tier, tempt))
    solution = content["solution"]
    return Rendered(
        stem=render(content["stem"]),
        options=[_option(**option, mistakes=()) for option in content.get("options", [])],
        multiple=content.get("multiple", False),
        numeric=_numeric(content["answer"], content["tolerance"]) if "answer" in content else None,
        solution=render(solution) if solution else None,
        hints=steps(solution)[:-1] if solution else [],
    )


def _numeric(answer: float, tolerance: float) -> Numeric:
    return Numeric(answer, decimals_in(answer), "number", tolerance)


def _generated(question: Question) -> Rendered:
    return Rendered(
        stem=render(question.stem),
        options=[_option(o.text, o.correct, o.why_not, o.mistakes) for o in question.options],
        solution=render(question.solution),
        hints=list(question.hints),
        figure=question.figure,
        numeric=question.numeric,
        mistaken=[
            MistakenValue(each.value or 0, list(each.mistakes), each.why_not or "")
            for each in question.mistaken()
        ],
    )


def _option(
    text: str, correct: bool, why_not: str | None, mistakes: Sequence[str]
) -> RenderedOption:
    return RenderedOption(
        text=render_inline(text),
        correct=correct,
        why_not=render(why_not) if why_not else None,
        mistakes=list(mistakes),
    )
