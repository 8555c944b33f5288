"""From an item to a question that is ready to show. This is the form that is stored."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from pydantic import BaseModel

from question_gen import FAMILIES, generate
from service.markup import render, render_inline
from service.models import Text


class RenderedOption(BaseModel):
    text: Text
    correct: bool
    why_not: Text | None
    mistakes: list[str]


class Rendered(BaseModel):
    stem: Text
    options: list[RenderedOption]
    solution: Text | None

    def fingerprint(self) -> str:
        """The same for two questions that a learner could answer from memory of one another."""
        keys = [option.text.markdown for option in self.options if option.correct]
        return sha256("\n".join([self.stem.markdown, *keys]).encode()).hexdigest()[:16]


def render_item(content: Mapping[str, Any], tier: int, seed: int) -> Rendered:
    """`content` is an item's: a family's id, or a fixed question."""
    if "family" in content:
        question = generate(FAMILIES[content["family"]], seed, tier)
        content = vars(question) | {"options": [vars(option) for option in question.options]}
    return Rendered(
        stem=render(content["stem"]),
        options=[
            RenderedOption(
                text=render_inline(option["text"]),
                correct=option["correct"],
                why_not=render(option["why_not"]) if option["why_not"] else None,
                mistakes=option.get("mistakes", []),
            )
            for option in content["options"]
        ],
        solution=render(content["solution"]) if content["solution"] else None,
    )
