"""What a reader makes of a file, whatever the file's format."""

from dataclasses import dataclass, field

from pydantic import BaseModel

from service.banks.models import Item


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

    def add(self, item: Item, where: str) -> None:
        name = item.name()
        if first := self.places.get(name):
            self.skip(where, f"It repeats {first}. Remove one, or give each its own id.")
        else:
            self.items.append(item)
            self.places[name] = where

    def skip(self, where: str, reason: str) -> None:
        self.skipped.append(Note(where=where, reason=reason))

    def warn(self, where: str, reason: str) -> None:
        self.warnings.append(Note(where=where, reason=reason))
