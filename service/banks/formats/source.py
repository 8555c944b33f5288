"""A file that is being imported."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath

from service.banks.formats.archive import is_zip
from service.errors import Invalid

MOST_BYTES = 200_000_000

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
        return None if is_zip(self.data) else _decoded(self.data)


def _decoded(data: bytes) -> str | None:
    """The first of our encodings that fits. The library's best guess takes maths for noise.

    UTF-16 with no byte-order mark fits the others too, but read as them it has no words.
    """
    from charset_normalizer import from_bytes  # a worker that reads no file is spared it

    fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    texts = [str(fit) for fit in sorted(fits, key=lambda fit: _ENCODINGS.index(fit.encoding))]
    return next(filter(_WORD.search, texts), texts[0]) if texts else None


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
