"""What the admin says about a sheet's columns, and the message that asks for it."""

import re
from collections.abc import Mapping

from openpyxl.utils import column_index_from_string, get_column_letter

from service.banks.formats.sheets.grid import Row, Sheet, filled_columns
from service.banks.formats.sheets.keys import Notation
from service.errors import Invalid

LISTS = ("options", "correct", "wrong", "feedback")
SINGLES = ("question", "key", "solution", "topic", "tags", "id", "type", "tolerance", "retired")
_SETTINGS = ("key-as", "markup", "header", "sheet")
_CHOICES = {"key-as": [each.value for each in Notation], "markup": ["plain", "markdown", "html"]}
_MOST_SHOWN = 30

HOW_TO_MAP = (
    "Say what the columns hold, by heading, letter or number, with --column FIELD=COLUMN "
    "(over REST, ?column=FIELD=COLUMN): for example question=1, options=2-5 and key=6, or "
    "question=1, correct=2 and wrong=3-5."
)


class Unrecognised(Invalid):
    """A sheet does not seem to hold questions. Others in its workbook may."""


def checked(columns: Mapping[str, str]) -> dict[str, str]:
    mapping = {field.strip().lower(): value.strip() for field, value in columns.items()}
    fields = (*LISTS, *SINGLES, *_SETTINGS)
    for field, value in mapping.items():
        if field not in fields:
            raise Invalid(f"{field!r} is not a field. Use one of: {', '.join(fields)}.")
        if choices := _CHOICES.get(field):
            mapping[field] = value.lower()
            if mapping[field] not in choices:
                raise Invalid(f"{field} cannot be {value!r}. Use one of: {', '.join(choices)}.")
    return mapping


def mapped_columns(
    mapping: Mapping[str, str], sheet: Sheet, header: Row | None
) -> dict[str, list[int]]:
    names = [text.casefold() for text in header.cells] if header else []
    width = max(len(row.cells) for row in sheet.rows)

    def one(name: str) -> int | None:
        if name and name in names:
            return names.index(name)
        if re.fullmatch("[0-9]{1,3}|[a-z]{1,2}", name):
            number = int(name) if name.isdigit() else column_index_from_string(name)
            return number - 1 if 1 <= number <= width else None
        return None

    def several(text: str) -> list[int]:
        if (column := one(text)) is not None:
            return [column]
        if "," in text:
            return [column for part in text.split(",") for column in several(part.strip())]
        ends = [one(end.strip()) for end in re.split("[-:]", text)]
        if len(ends) != 2 or ends[0] is None or ends[1] is None or ends[0] > ends[1]:
            raise Unrecognised(f"There is no column {text!r}. {describe(sheet, header)}")
        return list(range(ends[0], ends[1] + 1))

    found = {
        field: several(text.casefold()) if text else []
        for field, text in mapping.items()
        if field not in _SETTINGS
    }
    every = [column for columns in found.values() for column in columns]
    if len(every) > len(set(every)):
        raise Invalid(
            "A column is mapped twice. A name such as A or 1 is looked for among the headings "
            f"first. {describe(sheet, header)}"
        )
    for field in SINGLES:
        if len(found.get(field, [])) > 1:
            raise Invalid(f"Give {field} one column, not {mapping[field]!r}.")
    return found


def first_full_row(sheet: Sheet) -> Row:
    """The header or the first question: titles fill only a cell or two."""
    return next((row for row in sheet.rows if len(row.filled()) > 2), sheet.rows[0])


def column_name(column: int, header: Row | None) -> str:
    name = header.cell(column)[:40] if header else ""
    return f"{get_column_letter(column + 1)} {name!r}" if name else get_column_letter(column + 1)


def describe(sheet: Sheet, header: Row | None) -> str:
    top = header or first_full_row(sheet)
    examples = [row for row in sheet.rows if row.number >= top.number][:2]
    lines = [
        f"  {column + 1} ({column_name(column, None)}): "
        + ", ".join(repr(row.cell(column)[:40]) for row in examples)
        for column in filled_columns(examples)[:_MOST_SHOWN]
    ]
    return "\n".join([f"From {sheet.place_of(top)}, the columns are:", *lines])
