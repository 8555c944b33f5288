"""The order of a day's review: due cards, then new ones, then the day's repeats."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

RECENT_TOPICS = 2
"""How many of the latest topics the next question avoids, where it can."""


class Entry(NamedTuple):
    item_id: int
    version: int
    topic: str
    tier: int
    due_on: date | None


@dataclass(frozen=True)
class Queue:
    due: Sequence[Entry]
    """Most overdue first."""
    new: Sequence[Entry]
    """In teaching order."""
    repeats: Sequence[Entry]
    """Longest waiting first, which puts other cards in between."""
    reviews_left: int
    new_left: int

    @property
    def remaining(self) -> int:
        due, new = min(len(self.due), self.reviews_left), min(len(self.new), self.new_left)
        return due + new + len(self.repeats)

    def find(self, item_id: int) -> Entry | None:
        entries = (entry for part in self._parts() for entry in part)
        return next((entry for entry in entries if entry.item_id == item_id), None)

    def pick(self, recent_topics: Sequence[str]) -> Entry | None:
        """What comes next. `recent_topics` has the latest first."""
        due, new, repeats = self._parts()
        most_overdue = [entry for entry in due if entry.due_on == due[0].due_on]
        candidates = most_overdue or new or repeats[:1]
        for avoided in (recent_topics, recent_topics[:1], ()):
            for entry in candidates:
                if entry.topic not in avoided:
                    return entry
        return None

    def _parts(self) -> tuple[Sequence[Entry], Sequence[Entry], Sequence[Entry]]:
        return (
            self.due if self.reviews_left else (),
            self.new if self.new_left else (),
            self.repeats,
        )
