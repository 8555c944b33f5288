"""The top of each sheet, from which an admin can say what its columns hold."""

from service.banks.formats.outlines import SheetOutline, TopRow
from service.banks.formats.sheets.grid import Sheet
from service.banks.formats.sheets.headings import MOST_TITLE_ROWS, find_header
from service.banks.formats.sheets.layout import ABSENT, find_layout
from service.banks.formats.sheets.mapping import Unrecognised, first_full_row
from service.banks.formats.sheets.reading import sheets_in
from service.banks.formats.source import Source
from service.banks.parsed import ParsedBank

MOST_CELL_CHARACTERS = 80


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
