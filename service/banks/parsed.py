"""What a reader makes of a file, whatever the file's format."""

from collections import Counter
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ValidationError

from service.banks.models import Item
from service.errors import TooLarge
from service.models import reason

MOST_ITEMS = 60_000

on_progress: ContextVar[Callable[[int], None]] = ContextVar("on_progress", default=lambda _: None)
"""Is told now and then how many questions have been read, so that no reader need pass it on."""

_PLAINER_REASONS = {
    "missing": "It is missing",
    "string_too_short": "It is empty",
    "string_type": "Give text. In YAML, put text that starts with [ or { in 'single quotes'",
    "list_type": "Give a list",
    "bool_parsing": "Give true or false",
}


class Note(BaseModel):
    where: str
    reason: str


@dataclass
class ParsedBank:
    title: str
    description: str | None
    items: list[Item] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)
    """Where in the file each item is, by id."""
    skipped: list[Note] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)
    lessons: dict[str, str] = field(default_factory=dict)
    """Markdown, by topic."""
    titled: bool = True
    """False if the title is only the file's name, which may title a new bank but no other."""
    _repeats: Counter[str] = field(default_factory=Counter, init=False, repr=False)

    def add(self, item: Item, where: str) -> None:
        name = item.name()
        first = self.places.get(name)
        if first and item.stem and not item.id:
            # Its key or feedback may differ, and only its author knows which copy to keep.
            self._repeats[name] += 1
            self.warn(where, f"It repeats {first}. Both are imported: retire one if need be.")
            self.add(item.model_copy(update={"id": f"{name}-{self._repeats[name] + 1}"}), where)
        elif first:
            self.skip(where, f"It repeats {first}. Remove one, or give each its own id.")
        else:
            self._make_room()
            self.items.append(item)
            self.places[name] = where

    def add_fields(self, where: str, **fields: Any) -> None:
        """Add the item with these fields, or skip it with the reason if they make none."""
        try:
            self.add(Item.model_validate(fields), where)
        except ValidationError as error:
            self.skip(where, explain_item(error))

    def place_of(self, item: Item) -> str:
        """An item that is being exported came from no file, so it goes by its id."""
        return self.places.get(item.name(), f"item {item.name()!r}")

    def skip(self, where: str, reason: str) -> None:
        self._make_room()
        self.skipped.append(Note(where=where, reason=reason))

    def warn(self, where: str, *reasons: str) -> None:
        self.warnings += [Note(where=where, reason=each) for each in dict.fromkeys(reasons)]

    def _make_room(self) -> None:
        questions = len(self.items) + len(self.skipped) + 1
        check_count(questions)
        if questions % 100 == 0:
            on_progress.get()(questions)


def check_count(questions: int) -> None:
    """A reader that can count its questions before it reads them refuses sooner with this."""
    if questions > MOST_ITEMS:
        raise TooLarge(f"It has over {MOST_ITEMS:,} items. Split it, and import each part.")


def explain_item(error: ValidationError) -> str:
    """option 2 text: It is empty. Options are counted from 1, as people count them."""
    sentences = []
    for each in error.errors()[:3]:
        place = " ".join(str(part + 1) if isinstance(part, int) else part for part in each["loc"])
        why = _PLAINER_REASONS.get(each["type"]) or reason(each).replace(" after validation", "")
        sentences.append(f"{place.replace('options ', 'option ')}: {why}.".removeprefix(": "))
    return " ".join(sentences)
