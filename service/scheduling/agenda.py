"""A day's queue in a form that is small enough to store, and quick to move on by one answer."""

from dataclasses import dataclass
from typing import Self

from service.scheduling.queue import Queue

MOST_AHEAD = 250
"""A whole day within the usual limits. A longer one is built again when these run out."""


@dataclass
class Agenda:
    ahead: list[int]
    """The next items to review or start."""
    beyond: int
    """How many more there are after those."""
    repeats: list[int]

    @classmethod
    def of(cls, queue: Queue) -> Self:
        ahead = [entry.item_id for entry in queue.reviews + queue.new]
        repeats = [entry.item_id for entry in queue.repeats]
        return cls(ahead[:MOST_AHEAD], len(ahead[MOST_AHEAD:]), repeats)

    @property
    def remaining(self) -> int:
        return len(self.ahead) + self.beyond + len(self.repeats)

    @property
    def first(self) -> int | None:
        return next(iter(self.ahead or self.repeats), None)

    def __contains__(self, item_id: int | None) -> bool:
        return item_id in self.ahead or item_id in self.repeats

    def answered(self, item_id: int, repeat: bool) -> bool:
        """Move on, and say whether the agenda still holds."""
        if item_id != self.first:  # a card out of turn can use up a share meant for others
            return False
        del (self.ahead or self.repeats)[0]
        if repeat:
            self.repeats.append(item_id)
        return bool(self.ahead) or not self.beyond
