"""Working out which rows a save must write. It needs no database, so it holds up no writer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from service.banks.models import Item


@dataclass(frozen=True, slots=True)
class Entry:
    """An item as it is stored."""

    name: str
    topic: str
    tags: str
    retired: bool
    content: dict[str, Any]

    @classmethod
    def of(cls, item: Item) -> Self:
        tags = " ".join(item.tags_or_default())
        return cls(item.name(), item.topic_or_default(), tags, item.retired, item.content())


@dataclass(frozen=True, slots=True)
class Kept:
    """An entry that is already in a bank."""

    entry: Entry
    id: int
    version: int
    position: int


@dataclass
class Plan:
    inserts: list[dict[str, Any]] = field(default_factory=list)
    updates: list[dict[str, Any]] = field(default_factory=list)
    versions: list[dict[str, Any]] = field(default_factory=list)
    first_contents: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By name, since a new item has no row id until it is inserted."""
    updated: int = 0
    unchanged: int = 0


def plan(given: Sequence[Entry], old: Mapping[str, Kept], last_position: int) -> Plan:
    """New items go at the end. Then the given items share out their positions in their order."""
    positions = sorted(old[entry.name].position for entry in given if entry.name in old)
    positions += range(last_position + 1, last_position + 1 + len(given) - len(positions))
    todo = Plan()
    for entry, position in zip(given, positions, strict=True):
        row = {
            "topic": entry.topic,
            "tags": entry.tags,
            "retired": entry.retired,
            "position": position,
        }
        kept = old.get(entry.name)
        if kept is None:
            todo.inserts.append({"name": entry.name, "version": 1, **row})
            todo.first_contents[entry.name] = entry.content
            continue
        changed, version = entry != kept.entry, kept.version
        if changed and entry.content != kept.entry.content:
            version += 1
            todo.versions.append({"item_id": kept.id, "version": version, "content": entry.content})
        if changed or position != kept.position:
            todo.updates.append({"item_id": kept.id, "version": version, **row})
        todo.updated += changed
        todo.unchanged += not changed
    return todo
