"""The sheets of an XLSX file, as text."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date, time, timedelta
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from service.banks.formats.archive import is_zip, open_zip, unpack
from service.banks.formats.sheets.grid import Allowance, Row, Sheet
from service.banks.formats.sheets.number_formats import shown
from service.banks.formats.sheets.scripts import spelt_out
from service.banks.parsed import ParsedBank
from service.errors import Invalid, Problem

_Formulas = set[tuple[str, int, int]]
"""The sheet, row and column of each cell that holds a formula."""

_UNCALCULATED = "holds a formula with no result. Open the file in a spreadsheet and save it"

# About drop-down lists and styles, which say nothing of the questions.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def is_workbook(data: bytes) -> bool:
    return is_zip(data) and b"xl/workbook.xml" in data


def sheets(data: bytes, bank: ParsedBank) -> list[Sheet]:
    # openpyxl would inflate an entry past its declared size, so it gets a copy that is unpacked.
    copy = BytesIO()
    with open_zip(data) as archive, ZipFile(copy, "w") as unpacked:
        names = set(archive.namelist())
        for name in names:
            unpacked.writestr(name, spelt_out(unpack(archive, name)))
    if any(name.startswith("xl/media/") for name in names):
        bank.warn("the whole file", "Pictures that lie on its sheets are not imported.")
    try:
        # openpyxl gives either formulas or their results, and a missing result looks like an empty
        # cell. So formulas are looked for first, and only a file that has some is read again.
        formulas: _Formulas = set()
        found = _load(copy, formulas, results=False)
        return _load(copy, formulas, results=True) if formulas else found
    except Problem:
        raise
    except Exception as error:  # openpyxl has no exception of its own for a damaged file.
        raise Invalid(
            "The workbook is damaged. Open it in a spreadsheet and save it again as XLSX or CSV."
        ) from error


def _load(file: BytesIO, formulas: _Formulas, *, results: bool) -> list[Sheet]:
    allowance = Allowance()
    book = load_workbook(file, read_only=True, data_only=results, keep_links=False)
    with closing(book):
        return [
            Sheet(allowance.keep(_rows(page, formulas)), page.title, page.sheet_state != "visible")
            for page in book.worksheets
        ]


def _rows(page: Any, formulas: _Formulas) -> Iterator[Row]:
    page.reset_dimensions()  # Some programs state a wrong size, which would cut rows off.
    for number, cells in enumerate(page.iter_rows(), start=1):
        texts = [_text(cell) for cell in cells]
        dates, errors, numbers = [], {}, {}
        for column, cell in enumerate(cells):
            if cell.data_type == "f":
                formulas.add((page.title, number, column))
            elif cell.data_type == "e":
                errors[column] = f"holds the error {cell.value}. Mend its formula"
            elif type(cell.value) in (int, float):
                numbers[column] = shown(cell.value, "General")
            elif isinstance(cell.value, date | time | timedelta):
                dates.append(column)
            elif (
                cell.value is None
                and cell.data_type == "n"
                and (page.title, number, column) in formulas
            ):
                texts[column], errors[column] = "=", _UNCALCULATED
        yield Row(number, texts, dates=dates, errors=errors, numbers=numbers)


def _text(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return shown(value, cell.number_format)
        case date() if "y" not in cell.number_format.lower() and "d" in cell.number_format.lower():
            return f"{value.day}-{value:%b}"
        case date() | time():
            return str(value).removesuffix(" 00:00:00")
        case _:
            return unescape(str(value)).replace("\r\n", "\n").strip()
