"""A question that was put to a learner, found again exactly as it was shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from string import ascii_lowercase
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, Select, Text, cast, func, select

from service import driver
from service.errors import NotFound
from service.statements import among
from service.study.models import Explanation, MarkedOption, Option, Question, ValueFormat
from service.study.rendering import Rendered, RenderedOption
from service.tables import banks, items, questions, servings

SOURCE = (
    banks.c.slug.label("bank"),
    items.c.name.label("item_name"),
    func.nullif(items.c.topic, "").label("topic"),
)
"""The columns that `source` reads."""

CONTENT = cast(questions.c.content, Text).label("content")
BARE = cast(func.coalesce(questions.c.bare, questions.c.content), Text).label("content")
"""`parsed` reads either."""


def by_id(content: ColumnElement[str]) -> Select[*tuple[Any, ...]]:
    """Those in the parameter `servings`. Its columns are in order, for reading quickly by place."""
    joined = servings.join(questions).join(items, servings.c.item_id == items.c.id).join(banks)
    return (
        select(*servings.c["id", "learner_id", "item_id", "option_order", "typed", "hints_taken"])
        .add_columns(*servings.c["practice", "test_id", "served_at"])
        .add_columns(questions.c.version < items.c.version, content, *SOURCE)
        .select_from(joined)
        .where(among(servings.c.id, "servings"))
    )


_BY_ID = by_id(CONTENT)

parsed = msgspec.json.Decoder(Rendered).decode
"""Twice as quick as Pydantic, which matters because each answer reads two questions."""


def source(row: Row[*tuple[Any, ...]]) -> dict[str, Any]:
    return {"bank": row.bank, "item_id": row.item_name, "topic": row.topic}


@dataclass
class Serving:
    id: int
    learner_id: int
    item_id: int
    option_order: list[int]
    typed: bool
    hints_taken: int
    practice: dict[str, Any] | None
    test_id: int | None
    served_at: datetime
    outdated: bool
    """Whether its item has been edited since."""
    source: dict[str, Any]
    rendered: Rendered

    def options(self) -> dict[str, RenderedOption]:
        """By id, in the order shown. An id is only a place, so it says nothing of the key."""
        shown = (self.rendered.options[index] for index in self.option_order)
        return dict(zip(ascii_lowercase, shown, strict=False))

    def question(self) -> Question:
        key = self.rendered.numeric
        return Question(
            id=str(self.id),
            stem=self.rendered.stem,
            figure=self.rendered.figure,
            options=[]
            if self.typed
            else [Option(id=id, text=o.text) for id, o in self.options().items()],
            value_format=ValueFormat.of(key) if key else None,
            multiple=self.rendered.multiple,
            hint_count=0 if self.test_id else len(self.rendered.hints),
            **self.source,
        )

    def explanation(self) -> Explanation:
        key = self.rendered.numeric
        return Explanation(
            options=[MarkedOption(id=id, **vars(each)) for id, each in self.options().items()],
            right_value=key.shown() if key else None,
            solution=self.rendered.solution,
        )


class Servings:
    """Several servings, loaded at once, by the ids that the API gives their questions."""

    def __init__(self, rows: Iterable[Row[*tuple[Any, ...]]]) -> None:
        """Each row starts with the columns of `by_id`."""
        self.found = {str(row[0]): _serving(row) for row in rows}

    def of(self, learner_id: int, question_id: int | str) -> Serving:
        serving = self.found.get(str(question_id))
        if serving is None or serving.learner_id != learner_id:
            raise NotFound(
                "You were not served this question. Get one from GET /api/v1/reviews/next."
            )
        return serving


def load(db: Connection, question_ids: Iterable[int | str]) -> Servings:
    return Servings(driver.fetch(db, _BY_ID, servings=serving_ids(question_ids)))


def find(db: Connection, learner_id: int, question_id: int | str) -> Serving:
    return load(db, [question_id]).of(learner_id, question_id)


def serving_ids(question_ids: Iterable[int | str]) -> list[int]:
    """Less any text that could not be one."""
    texts = map(str, question_ids)
    return [int(each) for each in texts if each.isascii() and each.isdigit() and len(each) <= 18]


def _serving(row: Row[*tuple[Any, ...]]) -> Serving:
    return Serving(*row[:10], source(row), parsed(row[10]))  # type: ignore[call-arg]
