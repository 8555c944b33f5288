"""A file that is being imported."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath

from charset_normalizer import from_bytes

from service.errors import Invalid

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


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
        return PurePath(self.name).name.partition(".")[0][:200] or "Imported questions"

    @cached_property
    def text(self) -> str:
        # The library's own ranking takes maths such as ∂ŷ for noise, and then reads sound UTF-8 as
        # Windows-1252. So no reading is dropped as noisy, and our order decides.
        readings = from_bytes(self.data, cp_isolation=_ENCODINGS, threshold=math.inf)
        text = min(readings, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
        if text is None:
            raise Invalid("It is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
        return str(text)
