"""The top of each sheet, from which an admin can say what its columns hold."""

from pydantic import BaseModel, Field

from service.banks.formats.sheets.grid import Sheet
from service.banks.formats.sheets.headings import MOST_TITLE_ROWS, find_header
from service.banks.formats.sheets.layout import ABSENT, find_layout
from service.banks.formats.sheets.mapping import Unrecognised, first_full_row
from service.banks.formats.sheets.reading import sheets_in
from service.banks.formats.source import Source
from service.banks.parsed import ParsedBank

MOST_CELL_CHARACTERS = 80


class TopRow(BaseModel):
    number: int = Field(examples=[1])
    cells: list[str] = Field(examples=[["Vraag", "Een", "Twee", "Juist"]])


class SheetOutline(BaseModel):
    name: str | None = Field(description="Null for a text file.", examples=["Week 1"])
    rows: list[TopRow] = Field(description="The first that are not empty, with long cells cut.")
    header: int | None = Field(description="The likeliest header row's number.", examples=[1])
    columns: dict[str, list[int]] | None = Field(
        description="By field, counting from 1. Null if they are not recognised.",
        examples=[{"question": [1], "options": [2, 3], "key": [4]}],
    )


def outlines(source: Source) -> list[SheetOutline]:
    """Of the sheets that an import would read."""
    return [_outline(sheet) for sheet in sheets_in(source, None, ParsedBank(source.title, None))]


def _outline(sheet: Sheet) -> SheetOutline:
    try:
        layout = find_layout(sheet, {})
    except Unrecognised:
        header = find_header(sheet.rows) or first_full_row(sheet)
        return SheetOutline(name=sheet.name, rows=_top(sheet), header=header.number, columns=None)
    return SheetOutline(
        name=sheet.name,
        rows=_top(sheet),
        header=layout.header.number if layout.header else None,
        # A mapping cannot state a gap, and closing it would move the keys.
        columns={
            field: [column + 1 for column in columns]
            for field, columns in layout.columns.items()
            if ABSENT not in columns
        },
    )


def _top(sheet: Sheet) -> list[TopRow]:
    return [
        TopRow(number=row.number, cells=[cell[:MOST_CELL_CHARACTERS] for cell in row.cells])
        for row in sheet.rows[:MOST_TITLE_ROWS]
    ]
