"""Text with cells between commas, semicolons or tabs."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from service.banks.formats.sheets.grid import Row
from service.banks.formats.sheets.headings import find_header
from service.banks.models import MOST_CHARACTERS_WITH_PICTURES
from service.errors import Invalid

SAMPLE_ROWS = 100
_SAMPLE_CHARACTERS = 200_000
_MOST_REREADINGS = 10
_DECLARATION = re.compile(r'"?sep=([,;\t|])"?[,;\t ]*[\r\n]', re.IGNORECASE)
_BAD_QUOTES = (
    'A quotation mark is out of place. Put the whole cell in "quotes", and double those inside it.'
)

# The default is too small for a cell with a picture in it.
csv.field_size_limit(max(csv.field_size_limit(), 2 * MOST_CHARACTERS_WITH_PICTURES))


def rows(text: str) -> Iterator[Row]:
    return _split(text, separator_of(text), start=1 if _DECLARATION.match(text) else 0)


def separator_of(text: str) -> str:
    if declared := _DECLARATION.match(text):
        return declared[1]
    start = text[:_SAMPLE_CHARACTERS]
    return max("\t;,", key=lambda separator: _merit(start, separator))


def sample(text: str) -> list[Row]:
    return _first(rows(text[:_SAMPLE_CHARACTERS]))


def usual_width(some: list[Row]) -> tuple[int, int]:
    """The commonest number of cells in rows that could be questions, and how many have it."""
    widths = Counter(len(row.cells) for row in some if len(row.filled()) > 2)
    return max(widths.items(), key=lambda pair: (pair[1], -pair[0]), default=(0, 0))


def _first(every: Iterator[Row]) -> list[Row]:
    return list(islice((row for row in every if any(row.cells)), SAMPLE_ROWS))


def _merit(text: str, separator: str) -> tuple[bool, int, int]:
    # csv.Sniffer is misled by title rows and by commas in questions.
    some = _first(_split(text, separator))
    width, count = usual_width(some)
    return find_header(some) is not None, count, width


def _split(text: str, separator: str, start: int = 0) -> Iterator[Row]:
    """A stray quotation mark spoils only its own line: reading starts again on the next."""
    lines = StringIO(text, newline=None).readlines()
    spare_lines = _MOST_REREADINGS * len(lines)
    while start < len(lines):
        rest = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        done = 0
        try:
            for cells in reader:
                yield Row(start + done + 1, [cell.strip() for cell in cells])
                done = reader.line_num
            return
        except csv.Error:
            start += done + 1
            spare_lines -= reader.line_num - done
        if spare_lines < 0:
            raise Invalid(f"Line {start}, like many before it: {_BAD_QUOTES}")
        if separator == "\t":  # Many programs write tabs with no quoting at all.
            yield Row(start, [cell.strip() for cell in lines[start - 1].split("\t")])
        else:
            yield Row(start, [], fault=_BAD_QUOTES)
