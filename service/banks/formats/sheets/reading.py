"""A spreadsheet, as a bank."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from service.banks.formats.archive import is_zip
from service.banks.formats.sheets import delimited, formulas, keys, strays, workbook
from service.banks.formats.sheets.grid import MOST_COLUMNS, Allowance, Row, Sheet
from service.banks.formats.sheets.headings import find_header, heading
from service.banks.formats.sheets.keys import Keyed, Notation
from service.banks.formats.sheets.layout import Layout, find_layout
from service.banks.formats.sheets.mapping import (
    HOW_TO_MAP,
    Unrecognised,
    checked,
    column_name,
    describe,
)
from service.banks.formats.sheets.questions import RowReader, in_words
from service.banks.formats.source import Source
from service.banks.parsed import ParsedBank, check_count
from service.errors import Invalid, Problem

_ROW_NUMBER = re.compile(r"#?\d+(?:[.,]0*|\))?")


def recognises(source: Source) -> bool:
    """Also true of a table whose columns are unknown, so that `read` can say how to map them."""
    if workbook.is_workbook(source.data) or _is_other_workbook(source.data):
        return True
    try:
        if is_zip(source.data) or source.text.lstrip().startswith(("<", "{")):
            return False
        rows = delimited.sample(source.text)
    except Problem:
        return False
    width, count = delimited.usual_width(rows)
    is_table = width > 3 and 2 * count > len(rows)
    return is_table or find_header(rows) is not None or source.suffix in (".csv", ".tsv")


def read(source: Source) -> ParsedBank:
    mapping = checked(source.columns)
    bank = ParsedBank(title=source.title, description=None)
    layouts, failures = [], []
    for sheet in sheets_in(source, mapping.get("sheet"), bank):
        try:
            layouts.append(find_layout(sheet, mapping))
        except Unrecognised as failure:
            failures.append(failure)
            bank.warn(sheet.place, f"It is left out. {failure}")
    if not layouts:
        raise failures[0] if failures else Invalid("It is empty. Put one question in each row.")
    for layout in layouts:
        if "id" not in mapping and not layout.is_export:
            _forget_row_numbers(bank, layout)
    # Ids that repeat identify nothing.
    ids = Counter(layout.cell(row, "id") for layout in layouts for row in layout.rows)
    repeated = [name for name, count in ids.items() if name and count > 1]
    if repeated:
        bank.warn("the whole file", f"The id {repeated[0][:60]!r} repeats, so ids are not used.")
    for layout in layouts:
        _read_sheet(bank, layout, mapping, has_ids=not repeated)
    return bank


def _forget_row_numbers(bank: ParsedBank, layout: Layout) -> None:
    """The next file would count from 1 too, and its questions would replace these."""
    numbered = [row for row in layout.rows if _ROW_NUMBER.fullmatch(layout.cell(row, "id"))]
    for row in numbered:
        row.cells[layout.of("id")[0]] = ""
    if numbered:
        bank.warn(
            layout.sheet.place,
            "Ids that are whole numbers may only number the rows, so they are not used. If they "
            f"are unique in the whole bank, give --column id={layout.of('id')[0] + 1}.",
        )


def _is_other_workbook(data: bytes) -> bool:
    """Excel's old format, which also wraps a workbook that has a password, or OpenDocument."""
    return data.startswith(b"\xd0\xcf\x11\xe0") or b"opendocument.spreadsheet" in data[:100]


def sheets_in(source: Source, wanted: str | None, bank: ParsedBank) -> list[Sheet]:
    if _is_other_workbook(source.data):
        raise Invalid("XLS, ODS and workbooks with a password are not read. Save it as XLSX.")
    if not workbook.is_workbook(source.data):
        rows = Allowance().keep(delimited.rows(source.text))
        return [Sheet(rows, separator=delimited.separator_of(source.text))] if rows else []
    sheets = [sheet for sheet in workbook.sheets(source.data, bank) if sheet.rows]
    if wanted:
        if named := [each for each in sheets if str(each.name).casefold() == wanted.casefold()]:
            return named
        names = ", ".join(repr(sheet.name) for sheet in sheets)
        raise Invalid(f"There is no sheet {wanted!r}. Use one of: {names}.")
    for sheet in sheets:
        if sheet.hidden:
            bank.warn(sheet.place, "It is hidden, so it is left out. To import it, unhide it.")
    return [sheet for sheet in sheets if not sheet.hidden]


def _read_sheet(
    bank: ParsedBank, layout: Layout, mapping: Mapping[str, str], *, has_ids: bool
) -> None:
    if layout.is_export:
        for row in layout.rows:
            row.cells = [formulas.restore(cell) for cell in row.cells]
    # Templates come with rows that hold only a number or a time limit.
    parts = [*layout.of("question"), *layout.of("key"), *layout.answers]
    rows = [row for row in layout.rows if row.fault or any(map(row.cell, parts))]
    check_count(len(rows))
    _mark_overflows(layout, rows)
    sound = [row for row in rows if not row.fault]
    if "key-as" not in mapping:
        layout = _with_keys_checked(bank, layout, sound, mapped="options" in mapping)
    notation = Notation(mapping.get("key-as") or _notation(bank, layout, sound))
    markup = mapping.get("markup") or ("markdown" if layout.is_export else "plain")
    reader = RowReader(bank, layout, notation, markup, has_ids)
    if layout.assumed:
        bank.warn(layout.sheet.place, layout.assumed)
    if unused := layout.unused(sound):
        names = ", ".join(column_name(column, layout.header) for column in unused)
        bank.warn(layout.sheet.place, f"These columns are not imported: {names}.")
    for row in rows:
        if row.fault:
            bank.skip(layout.sheet.place_of(row), row.fault)
        else:
            reader.add(row)
    if reader.relabelled:
        bank.warn(
            reader.relabelled[0],
            "Labels such as A. or 1) before its options are left out, since options are shuffled. "
            f"Questions changed in this way: {len(reader.relabelled):,}.",
        )


def _key_column(layout: Layout, rows: list[Row]) -> list[Keyed]:
    return [keyed for keyed in map(layout.keyed, rows) if keyed.key and any(keyed.options)]


def _with_keys_checked(
    bank: ParsedBank, layout: Layout, rows: list[Row], *, mapped: bool
) -> Layout:
    if _stated_notation(layout) or not layout.of("options"):
        return layout
    if not strays.are_answers_beside_wrong_ones(layout, _key_column(layout, rows), mapped=mapped):
        return layout
    key = layout.of("key")
    bank.warn(
        layout.sheet.place,
        f"No key is among its options, so column {column_name(key[0], layout.header)} is read as "
        "the right answer and the options as wrong ones. If that is not so, give key-as.",
    )
    others = {name: each for name, each in layout.columns.items() if name not in ("key", "options")}
    wrong = [column for column in layout.answers if column in layout.used]
    return replace(layout, columns=others | {"correct": key, "wrong": wrong})


def _mark_overflows(layout: Layout, rows: list[Row]) -> None:
    """An unquoted comma moves every later cell along, even if the last of them is empty."""
    header, is_text = layout.header, layout.sheet.name is None
    usual, count = delimited.usual_width(rows)
    if header:
        end = max(header.filled()[-1], *layout.used) + 1
        width = max(len(header.cells), end)
        # Some programs end every row but the header with a separator.
        if count > 1 and all(len(row.cells) != width for row in rows):
            width = max(width, usual)
    elif layout.assumed:
        end, width = max(layout.used) + 1, usual
    else:
        end = width = usual if is_text and usual else MOST_COLUMNS
    for row in rows:
        if row.cell(end) or (is_text and len(row.cells) > width):
            row.fault = (
                f"It has {len(row.cells)} cells, more than the {end} of "
                f"{'the header' if header else 'the other rows'}. If a text has a comma or other "
                'separator in it, put it in "quotes". If a column has no heading, give it one.'
            )


def _stated_notation(layout: Layout) -> Notation | None:
    key = layout.heading_of("key")
    is_kahoot = "choose at least one" in key
    is_udemy = layout.heading_of("options") == "answer option 1" and layout.of("type")
    if "letter" in key:
        return Notation.LETTER
    return Notation.NUMBER if is_kahoot or is_udemy else None


def _notation(bank: ParsedBank, layout: Layout, rows: list[Row]) -> Notation:
    column = _key_column(layout, rows)
    stated = _stated_notation(layout)
    if stated and any(keyed.read_as(stated) for keyed in column):
        return stated
    first = heading(layout.heading_of("options"))
    found = keys.contenders(column, first.label if first else "")
    if len(found) > 1:
        ways = "; or ".join(f"key-as={each} for {in_words(each)}" for each in found)
        raise Invalid(
            "The keys can be read in more than one way, with different answers. "
            f"{describe(layout.sheet, layout.header)}\nSay how they are written, with --column "
            f"(over REST, ?column=) and {ways}."
        )
    if not found and len(column) > 2:
        columns = describe(layout.sheet, layout.header)
        raise Invalid(f"No key names one of its options. {columns}\n{HOW_TO_MAP}")
    if found == [Notation.FROM_ZERO]:
        bank.warn(layout.sheet.place, "The keys are read as counting from 0, the first option.")
    return found[0] if found else Notation.TEXT
