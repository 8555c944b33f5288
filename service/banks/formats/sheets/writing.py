"""A bank, as CSV that reads back to the same questions."""

import csv
from io import StringIO
from string import ascii_uppercase

from service.banks.formats.sheets.formulas import defuse
from service.banks.models import Item
from service.banks.parsed import ParsedBank

_MOST_IN_AN_EXCEL_CELL = 32_767


def write(bank: ParsedBank) -> bytes:
    most = max((len(item.options or []) for item in bank.items), default=0)
    letters = ascii_uppercase[: max(most, 2)]
    header = [
        *("Id", "Topic", "Tags", "Type", "Question (Markdown)"),
        *(f"Option {letter}" for letter in letters),
        *("Answer (letters or a number)", "Tolerance", "Solution"),
        *(f"Feedback {letter}" for letter in letters),
        "Retired",
    ]
    text = StringIO()
    writer = csv.DictWriter(text, header, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for item in bank.items:
        cells, where = _cells(item), bank.place_of(item)
        if any(option.correct and option.why_not for option in item.options or []):
            bank.warn(where, "The feedback on its key will be read back as part of its solution.")
        if max(map(len, cells.values())) > _MOST_IN_AN_EXCEL_CELL:
            bank.warn(where, "It has a cell too long for Excel, which would cut it on saving.")
        writer.writerow({name: defuse(cell) for name, cell in cells.items()})
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel does not see UTF-8.


def _cells(item: Item) -> dict[str, str]:
    cells = {
        "Id": item.id or "",
        "Topic": item.topic or "",
        "Tags": ", ".join(item.tags or []),
        "Question (Markdown)": item.stem or "",
        "Solution": item.solution or "",
        "Retired": "yes" if item.retired else "",
    }
    options = dict(zip(ascii_uppercase, item.options or [], strict=False))
    for letter, option in options.items():
        cells[f"Option {letter}"] = option.text
        cells[f"Feedback {letter}"] = option.why_not or ""
    if options:
        kind = "multi-select" if item.multiple else "multiple-choice"
        answer = ", ".join(letter for letter, option in options.items() if option.correct)
    else:
        kind, answer = "numeric", repr(item.answer)
        cells["Tolerance"] = repr(item.tolerance)
    return cells | {"Type": kind, "Answer (letters or a number)": answer}
