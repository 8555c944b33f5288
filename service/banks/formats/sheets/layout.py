"""Where a sheet's questions start, and which column holds which part of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from service.banks.formats.sheets.grid import Row, Sheet, filled_columns
from service.banks.formats.sheets.headings import MOST_TITLE_ROWS, find_header, heading
from service.banks.formats.sheets.keys import Keyed
from service.banks.formats.sheets.mapping import (
    HOW_TO_MAP,
    LISTS,
    SINGLES,
    Unrecognised,
    describe,
    first_full_row,
    mapped_columns,
)
from service.errors import Invalid

Columns = dict[str, list[int]]

_DECIMAL_COMMA = re.compile(r"-?[\d.]+,\d{1,2}")

ABSENT = 10**6
"""Stands for the column of an option that has none, as C among A, B and D. It is always empty."""


@dataclass
class Layout:
    sheet: Sheet
    header: Row | None
    rows: list[Row]
    columns: Columns
    assumed: str = ""
    """What was taken on trust, for want of headings."""

    def of(self, field: str) -> list[int]:
        return self.columns.get(field, [])

    def cell(self, row: Row, field: str) -> str:
        return row.cell(self.of(field)[0]) if self.of(field) else ""

    def heading_of(self, field: str) -> str:
        return self.cell(self.header, field).casefold() if self.header else ""

    @cached_property
    def answers(self) -> list[int]:
        return self.of("options") or sorted(self.of("correct") + self.of("wrong"))

    @cached_property
    def feedback(self) -> list[int]:
        """One column for each of `answers`. There may be some for the wrong ones alone."""
        if len(self.of("feedback")) != len(self.of("wrong")):
            return self.of("feedback")
        beside = dict(zip(self.of("wrong"), self.of("feedback"), strict=True))
        return [beside.get(column, ABSENT) for column in self.answers]

    @cached_property
    def used(self) -> set[int]:
        return {column for columns in self.columns.values() for column in columns} - {ABSENT}

    @cached_property
    def is_export(self) -> bool:
        return "(markdown)" in self.heading_of("question")

    @cached_property
    def may_group_with_points(self) -> bool:
        """Semicolons and decimal commas come from places where 1.250 is over a thousand."""
        cells = (self.cell(row, field) for row in self.rows for field in ("key", "tolerance"))
        has_decimal_commas = not self.answers and any(map(_DECIMAL_COMMA.fullmatch, cells))
        return self.sheet.separator == ";" or has_decimal_commas

    def keyed(self, row: Row) -> Keyed:
        return Keyed(self.cell(row, "key"), [row.cell(column) for column in self.answers])

    def unused(self, rows: list[Row]) -> list[int]:
        """Columns that hold something that is not imported, the rows' numbers aside."""
        return [
            column
            for column in filled_columns(rows)
            if column not in self.used and not _numbers_the_rows(rows, column)
        ]


def find_layout(sheet: Sheet, mapping: Mapping[str, str]) -> Layout:
    header = _header(sheet, mapping)
    if header:
        rows = [r for r in sheet.rows if r.number > header.number and r.cells != header.cells]
    else:
        start = first_full_row(sheet).number
        rows = [row for row in sheet.rows if row.number >= start or row.fault]
    mapped = mapped_columns(mapping, sheet, header)
    taken = {column for columns in mapped.values() for column in columns}
    if header:
        found = _by_heading(header, rows, taken)
        layout = Layout(sheet, header, rows, _settled(found, mapped))
    elif mapped:
        layout = Layout(sheet, None, rows, _settled({}, mapped))
    else:
        layout = _by_position(sheet, rows)
    if not _is_complete(layout, trusted=bool(mapped)):
        raise Unrecognised(
            f"The columns are not recognised. {describe(sheet, header)}\n{HOW_TO_MAP}"
        )
    if mapped and not header and "header" not in mapping:
        _settle_first_row(layout)
    return layout


def _header(sheet: Sheet, mapping: Mapping[str, str]) -> Row | None:
    if given := mapping.get("header", "").lower():
        found = next((row for row in sheet.rows if str(row.number) == given), None)
        if found is None and given != "none":
            raise Unrecognised(f"Row {given} is no header. Give header a row's number, or none.")
        return found
    names = {
        name.strip().casefold()
        for field in (*LISTS, *SINGLES)
        for name in [mapping.get(field, ""), *mapping.get(field, "").split(",")]
        if len(name.strip()) > 2  # Shorter ones may be letters or numbers.
    }
    top = sheet.rows[:MOST_TITLE_ROWS]
    named = max(top, key=lambda row: len(names.intersection(map(str.casefold, row.cells))))
    return find_header(top) or (named if names & set(map(str.casefold, named.cells)) else None)


def _by_heading(header: Row, rows: list[Row], taken: set[int]) -> Columns:
    columns: Columns = defaultdict(list)
    labels = {}
    for column in header.filled():
        if column not in taken and (found := heading(header.cell(column))):
            columns[found.field].append(column)
            labels[column] = found.label
    if len(columns["question"]) > 1:  # The other is a number or a name.
        lengths = {c: sum(len(row.cell(c)) for row in rows) for c in columns["question"]}
        columns["question"] = [max(lengths, key=lambda column: lengths[column])]
    # Beside "Correct", a plain "Answer" is not the key.
    columns["key"].sort(key=lambda column: header.cell(column).lower().startswith("answer"))
    if len({header.cell(column).casefold() for column in columns["key"]}) < len(columns["key"]):
        return {"question": columns["question"]}  # Each may mark an option, or be one.
    if len(columns["solution"]) == len(columns["options"]) > 1 and not columns["feedback"]:
        columns["feedback"] = columns.pop("solution")
    if not columns["key"] and not columns["correct"] and not taken:
        columns["key"] = columns.pop("solution", [])
    first = 0 if any(labels[column] == "0" for column in columns["options"]) else 1
    for field in ("options", "feedback"):
        columns[field] = _in_label_order(columns[field], labels, first)
    return columns


def _in_label_order(columns: list[int], labels: Mapping[int, str], first: int) -> list[int]:
    places = {
        int(label) - first if label.isdigit() else ord(label) - ord("a"): column
        for column in columns
        if (label := labels[column])
    }
    if not columns or len(places) < len(columns) or min(places) < 0:
        return columns
    return [places.get(place, ABSENT) for place in range(max(places) + 1)]


def _settled(recognised: Columns, mapped: Columns) -> Columns:
    """Options come with a key, or as correct and wrong ones. No columns, if it could be either."""
    columns = {field: found for field, found in (recognised | mapped).items() if found}
    if mapped.get("options"):
        columns.pop("correct", None)
        columns.pop("wrong", None)
    elif "wrong" in columns or "correct" in columns:
        if columns.pop("options", None) and "wrong" not in mapped:
            return {}
        # Beside wrong answers, "Correct answer" is an option itself, not a key to others.
        columns.setdefault("correct", columns.pop("key", []))
    return {field: found[:1] if field in SINGLES else found for field, found in columns.items()}


def _by_position(sheet: Sheet, rows: list[Row]) -> Layout:
    """The question, its options, then the key. No columns, if the rows do not bear that out."""
    nothing = Layout(sheet, None, rows, {})
    whole = [row for row in rows if row.cells]
    if not whole:
        return nothing
    [(last, _)] = Counter(row.filled()[-1] for row in whole).most_common(1)
    columns = [column for column in filled_columns(whole) if column <= last]
    if _numbers_the_rows(whole, columns[0]):
        del columns[0]
    if len(columns) < 4:
        return nothing
    stem, *options, key = columns
    assumed = (
        f"There is no header, so column {stem + 1} is read as the question, {options[0] + 1} to "
        f"{options[-1] + 1} as its options and {key + 1} as the key."
    )
    found = {"question": [stem], "options": options, "key": [key]}
    layout = Layout(sheet, None, rows, found, assumed)
    readable = [layout.keyed(row).is_readable() for row in whole[:100]]
    asking = max(columns, key=lambda c: sum(row.cell(c).endswith("?") for row in whole))
    sound = readable[0] and 2 * sum(readable) > len(readable) and asking == stem
    return layout if sound else nothing


def _numbers_the_rows(rows: list[Row], column: int) -> bool:
    cells = [row.cell(column).rstrip(".") for row in rows]
    if not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    numbers = list(map(int, cells))
    return numbers == sorted(set(numbers)) and (numbers[0] <= 1 or len(numbers) > 3)


def _is_complete(layout: Layout, *, trusted: bool) -> bool:
    if not layout.of("question") or not (layout.of("key") or layout.of("correct")):
        return False
    if layout.answers:
        return len(layout.answers) > 1
    # Numbers and true or false need no options. But columns left over may well be options.
    return trusted or len(layout.unused(layout.rows)) < 2


def _settle_first_row(layout: Layout) -> None:
    """Columns were given by position, so the first row may be a question or their headings."""
    first = first_full_row(layout.sheet)
    if layout.of("options") and layout.keyed(first).is_readable():
        return
    has_headings = any(len(text) > 2 and heading(text) for text in first.cells)
    if not layout.of("options") and not has_headings:
        raise Invalid(
            f"Say whether {layout.sheet.place_of(first)} is a header, with --column "
            f"header={first.number} or --column header=none. {describe(layout.sheet, None)}"
        )
    layout.header = first
    layout.rows.remove(first)
    layout.assumed = f"Row {first.number} is read as the header. If it is not, give header=none."
