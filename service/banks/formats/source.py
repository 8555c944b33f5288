"""A file that is being imported."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath

from charset_normalizer import CharsetMatch, from_bytes

from service.errors import Invalid

MOST_BYTES = 200_000_000

_ZIP = b"PK\x03\x04"
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]
_WORD = re.compile(r"[A-Za-z]{3}")


@dataclass(frozen=True)
class Source:
    data: bytes
    name: str
    columns: Mapping[str, str] = field(default_factory=dict)
    """For a spreadsheet whose columns cannot be recognised: what the admin says they hold."""

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @property
    def title(self) -> str:
        """For a file that gives none."""
        return PurePath(self.name).name.partition(".")[0][:200].strip() or "Imported questions"

    @property
    def text(self) -> str:
        if self.text_if_any is None:
            raise Invalid("It is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
        return self.text_if_any

    @cached_property
    def text_if_any(self) -> str | None:
        if self.data.startswith(_ZIP):
            return None
        readings = from_bytes(
            self.data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
        )
        return str(min(readings, key=_rank)) if readings else None


def _rank(reading: CharsetMatch) -> tuple[bool, int]:
    """The library's own ranking takes maths such as ∂ŷ for noise, so it is left to drop nothing.

    UTF-16 with no byte-order mark passes for the others too, but read as them it has no words.
    """
    return not _WORD.search(str(reading)), _ENCODINGS.index(reading.encoding)


def named_columns(pairs: Iterable[str]) -> dict[str, str]:
    """`Source.columns`, from texts such as question=2. A repeated field gets every column."""
    columns: dict[str, str] = {}
    for pair in pairs:
        name, equals, column = (part.strip() for part in pair.partition("="))
        if not (name and equals):
            raise Invalid(f"{pair[:60]!r} names no column. Write FIELD=COLUMN, as in question=2.")
        name = name.lower()
        columns[name] = f"{columns[name]},{column}" if name in columns else column
    return columns
