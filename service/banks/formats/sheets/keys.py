"""Which options a key names, and how a whole column of keys is written."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from service.banks.formats.sheets.labels import unlabelled

_BETWEEN_KEYS = re.compile(r"[,;|\n]")
_BETWEEN_LABELS = re.compile(r"\band\b|[\s,;|/&+()\[\]'\"]")
_PREFIX = re.compile(r"\b(?:answer|option|choice)[ _]?")
_NUMBER = re.compile(r"([0-9]{1,2})(?:\.0*)?")
_LETTER_AND_TEXT = re.compile(r"\(?([a-zA-Z])[.):] (.+)", re.DOTALL)
_BARE_LABEL = re.compile(r"[a-zA-Z]|[\d.,; ]+")
_CLEAR_LEAD = 4


class Notation(StrEnum):
    TEXT = "text"
    LETTER = "letter"
    NUMBER = "number"
    FROM_ZERO = "number-from-0"


class Keyed(NamedTuple):
    key: str
    options: Sequence[str]
    """One for each option column, so some may be empty."""

    def read_as(self, notation: Notation) -> frozenset[int]:
        """The places of the options that it names. None at all, if any part of it names none."""
        if notation is Notation.TEXT:
            places = self._by_text(self.key) or [
                place
                for part in _BETWEEN_KEYS.split(self.key)
                for place in self._by_text(part.strip()) or [-1]
            ]
        elif notation is Notation.LETTER:
            places = self._by_letter()
        else:
            first = 1 if notation is Notation.NUMBER else 0
            numbers = map(_NUMBER.fullmatch, self._labels())
            places = [int(number[1]) - first if number else -1 for number in numbers]
        named = all(0 <= place < len(self.options) and self.options[place] for place in places)
        return frozenset(places if named else ())

    def places(self, notation: Notation) -> frozenset[int]:
        """As `read_as`, but an option that is spelt out among letters or numbers counts too."""
        found = self.read_as(notation)
        return found if found or _BARE_LABEL.fullmatch(self.key) else self.read_as(Notation.TEXT)

    def is_readable(self) -> bool:
        return any(map(self.read_as, Notation))

    def _by_text(self, text: str) -> list[int]:
        if text in self.options:
            return [self.options.index(text)]
        alike = [
            place
            for place, forms in enumerate(zip(self.options, unlabelled(self.options), strict=True))
            if _loose(text) in map(_loose, set(forms))
        ]
        return alike if len(alike) == 1 else []

    def _by_letter(self) -> list[int]:
        if both := _LETTER_AND_TEXT.fullmatch(self.key):
            place = ord(both[1].lower()) - ord("a")
            if self._by_text(both[2].strip()) == [place]:
                return [place]
        labels = [label.rstrip(".") for label in self._labels()]
        # ACD is three keys, but "bad" is a word.
        if any(list(label) != sorted(set(label)) for label in labels):
            return []
        return [ord(letter) - ord("a") for letter in "".join(labels)]

    def _labels(self) -> list[str]:
        return [part for part in _BETWEEN_LABELS.split(_PREFIX.sub("", self.key.lower())) if part]


def _loose(text: str) -> str:
    return " ".join(text.casefold().split())


def contenders(column: Sequence[Keyed], first_label: str) -> list[Notation]:
    """The notation that reads most keys, then any that reads them differently and about as well.

    `first_label` is the 1 of a first option column that is headed "Option 1".
    """
    fits = {
        notation: {index for index, keyed in enumerate(column) if keyed.read_as(notation)}
        for notation in Notation
    }
    # A key of 2 means the column headed 2, unless some key cannot be read so.
    if first_label == "1" and fits[Notation.FROM_ZERO] <= fits[Notation.NUMBER]:
        del fits[Notation.FROM_ZERO]
    if first_label == "0" and fits[Notation.NUMBER] <= fits[Notation.FROM_ZERO]:
        del fits[Notation.NUMBER]
    best, *others = sorted(fits, key=lambda notation: -len(fits[notation]))
    if not fits[best]:
        return []
    rivals = [
        other
        for other in others
        if len(fits[best] - fits[other]) <= _CLEAR_LEAD * len(fits[other] - fits[best])
        and any(column[index].read_as(other) != column[index].places(best) for index in fits[other])
    ]
    if best is Notation.FROM_ZERO and first_label != "0" and Notation.NUMBER not in rivals:
        # One 0 may be a slip or mean "none", and to trust it would move every other key.
        zeros = sum(0 in keyed.read_as(best) for keyed in column)
        if first_label == "1" or (zeros < 2 and fits[Notation.NUMBER]):
            rivals.append(Notation.NUMBER)
    return [best, *rivals]
