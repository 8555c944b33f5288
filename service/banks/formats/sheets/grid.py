"""Rows of text, whichever kind of file they came from."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field

from service.errors import TooLarge

MOST_ROWS = 100_000
MOST_COLUMNS = 200
MOST_CELLS = 10_000_000


@dataclass(slots=True)
class Row:
    number: int
    cells: list[str]
    fault: str = ""
    """Why the row could not be cut into cells."""
    dates: Container[int] = ()
    """The columns of date cells, which may not be what their author typed."""
    errors: Mapping[int, str] = field(default_factory=dict)
    """By column, why a cell has no value."""
    numbers: Mapping[int, str] = field(default_factory=dict)
    """By column, a number cell's value in full, which its format may round."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def filled(self) -> list[int]:
        return [column for column, text in enumerate(self.cells) if text]


@dataclass
class Sheet:
    rows: list[Row]
    """Those that are not empty."""
    name: str | None = None
    """None for a text file."""
    hidden: bool = False
    separator: str = ""

    @property
    def place(self) -> str:
        return "the whole file" if self.name is None else f"sheet {self.name!r}"

    def place_of(self, row: Row) -> str:
        return f"line {row.number}" if self.name is None else f"{self.place}, row {row.number}"


def filled_columns(rows: Iterable[Row]) -> list[int]:
    return sorted({column for row in rows for column in row.filled()})


class Allowance:
    """Counts a file's rows and cells as they are read, so that too many are refused early."""

    def __init__(self) -> None:
        self._rows = self._cells = 0

    def keep(self, rows: Iterable[Row]) -> list[Row]:
        kept = []
        for row in rows:
            self._cells += len(row.cells) or 1
            if row.fault or any(row.cells):
                self._rows += 1
                kept.append(row)
            if any(row.cells[MOST_COLUMNS:]):
                raise TooLarge(
                    f"Row {row.number} has over {MOST_COLUMNS} columns. Delete those not needed."
                )
            if self._rows > MOST_ROWS or self._cells > MOST_CELLS:
                raise TooLarge(
                    f"It has over {MOST_ROWS:,} rows or {MOST_CELLS:,} cells. Split the file."
                )
        return kept
