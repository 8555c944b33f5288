"""Finding the stored item that a question with no id stands for.

A wrong match would overwrite a different question, and a missed one only adds an item. So a match
needs more than a shared "Which is true?", or a shared True and False.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Self

from service.banks.planning import Entry

_DERIVED_ID = re.compile(r"q-[0-9a-f]{12}(-[0-9]+)?")
_STOCK_OPTIONS = {"true", "false", "yes", "no"}


@dataclass(frozen=True, slots=True)
class Match:
    name: str
    edited: str | None = None
    """Which part of the stored question differs: its stem or its options."""


@dataclass(frozen=True, slots=True)
class _Asked:
    stem: str
    options: tuple[str, ...]
    keys: tuple[object, ...]

    @classmethod
    def of(cls, content: Mapping[str, Any]) -> Self:
        options = content.get("options") or []
        keys = sorted(option["text"] for option in options if option["correct"])
        texts = sorted(option["text"] for option in options)
        return cls(content["stem"], tuple(texts), tuple(keys or [content.get("answer")]))


_Questions = Mapping[str, _Asked]


def unrelated(new: Entry, old: Entry) -> bool:
    """Whether two fixed questions share neither stem nor options, as two files' "Q1" would not."""
    if "stem" not in new.content or "stem" not in old.content:
        return False
    a, b = _Asked.of(new.content), _Asked.of(old.content)
    return a.stem != b.stem and (a.options or a.keys) != (b.options or b.keys)


def match(
    unnamed: Sequence[Entry], named: Sequence[Entry], stored: Sequence[Entry]
) -> dict[str, Match]:
    """By derived id, the unnamed entries that should be saved under another."""
    new, old = _questions(unnamed), _questions(stored)
    taken = {entry.name for entry in named}
    matches = dict(_unchanged(new, {name: old[name] for name in old if name not in taken}))
    taken |= {each.name for each in matches.values()}
    # An item that was edited in place still has the id that its first wording gave it.
    matches |= {n: Match(n) for n in new if n in old and n not in matches and n not in taken}
    taken |= {each.name for each in matches.values()}

    familiar = not taken.isdisjoint(old)
    free = {e.name for e in stored if not e.retired and _DERIVED_ID.fullmatch(e.name)} - taken
    pairs = list(_edits(_questions(named) | new, old, familiar)) if free else []
    pairs = [(n, each) for n, each in pairs if n in new and n not in matches and each.name in free]
    news, olds = Counter(n for n, _ in pairs), Counter(each.name for _, each in pairs)
    matches |= {n: each for n, each in pairs if news[n] == olds[each.name] == 1}

    for name in (new.keys() - matches.keys()) & taken:
        spare = (f"{name}-{number}" for number in count(2))
        matches[name] = Match(next(n for n in spare if n not in old and n not in taken))
    return {name: each for name, each in matches.items() if each.name != name}


def _questions(entries: Sequence[Entry]) -> dict[str, _Asked]:
    return {entry.name: _Asked.of(entry.content) for entry in entries if "stem" in entry.content}


def _unchanged(new: _Questions, old: _Questions) -> Iterator[tuple[str, Match]]:
    names = {(asked.stem, asked.options): name for name, asked in old.items()}
    for name, asked in new.items():
        if old.get(name) == asked:
            yield name, Match(name)
        elif found := names.get((asked.stem, asked.options)):
            yield name, Match(found)


def _edits(new: _Questions, old: _Questions, familiar: bool) -> Iterator[tuple[str, Match]]:
    """A file that is `familiar` shares questions with the bank, so it is probably a revision."""
    for after, before in _only_pairs(new, old, lambda asked: asked.stem):
        if familiar or not set(new[after].options).isdisjoint(old[before].options):
            yield after, Match(before, "options")
    for after, before in _only_pairs(new, old, lambda asked: asked.options or asked.keys):
        stock = {text.casefold() for text in new[after].options} <= _STOCK_OPTIONS
        needed = 0.75 if stock else 0 if familiar else 0.4
        if new[after].keys == old[before].keys and _likeness(new[after], old[before]) >= needed:
            yield after, Match(before, "stem")


def _only_pairs(
    new: _Questions, old: _Questions, part: Callable[[_Asked], Hashable]
) -> Iterator[tuple[str, str]]:
    """The questions that are alone on each side in having this part."""

    def alone(questions: _Questions) -> dict[Hashable, str]:
        counts = Counter(map(part, questions.values()))
        return {part(asked): name for name, asked in questions.items() if counts[part(asked)] == 1}

    before = alone(old)
    return ((name, before[shared]) for shared, name in alone(new).items() if shared in before)


def _likeness(one: _Asked, other: _Asked) -> float:
    """The share of the two stems' words that are in both."""
    a, b = (set(re.findall(r"\w+", asked.stem.casefold())) for asked in (one, other))
    return 2 * len(a & b) / (len(a) + len(b) or 1)
