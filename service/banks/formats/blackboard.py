"""Blackboard's upload format: one question a line, in cells parted by tabs, its type first."""

import re
from collections.abc import Iterator
from typing import Any

from service.banks.formats import plain_text
from service.banks.formats.source import Source
from service.banks.parsed import ParsedBank
from service.errors import Invalid

_SUPPORTED = ("MC", "MA", "TF", "NUM")
_UNSUPPORTED = {
    "ESS": "Essay",
    "ORD": "Ordering",
    "MAT": "Matching",
    "FIB": "Fill-in-the-blank",
    "FIB_PLUS": "Fill-in-the-blanks",
    "FIL": "File-response",
    "SR": "Short-response",
    "OP": "Opinion-scale",
    "JUMBLED_SENTENCE": "Jumbled-sentence",
    "QUIZ_BOWL": "Quiz-bowl",
}
_MARKS = {"correct": True, "incorrect": False}
_TRUTH = {"true": True, "false": False}
# A spreadsheet quotes a cell that holds a quotation mark, comma or line break. Blackboard itself
# has no quoting, so the csv module would misread a typed cell such as: "To be" is from which play?
_CELL = re.compile(r'(?:"((?:[^"\t]|"")*+)"|([^\t\n]*))(\t|\n|\Z)')


def recognises(source: Source) -> bool:
    """A spreadsheet may have a column of types too, but not Blackboard's keys beside them."""
    rows = [cells for _, cells in _rows(plain_text.opening_lines(source))]
    return any(map(_looks_like_question, rows))


def _looks_like_question(cells: list[str]) -> bool:
    kind, last = cells[0].upper(), cells[-1].lower()
    if kind in ("MC", "MA"):
        return any(cell.lower() in _MARKS for cell in cells[3::2])
    if kind == "TF":
        return len(cells) == 3 and last in _TRUTH
    return len(cells) in (3, 4) if kind == "NUM" else len(cells) > 1 and kind in _UNSUPPORTED


def read(source: Source) -> ParsedBank:
    bank = ParsedBank(source.title, None)
    started = False
    for line, cells in _rows(plain_text.lines_of(source.text)):
        where = f"line {line}"
        started = started or _may_be_question(cells)
        if not started:
            bank.warn(where, f"{cells[0][:60]!r} was taken for a heading, and left out.")
            continue
        warnings: list[str] = []
        try:
            bank.add_fields(where, **_fields(cells, warnings))
        except Invalid as error:
            bank.skip(where, str(error))
        bank.warn(where, *warnings)
    return bank


def _may_be_question(cells: list[str]) -> bool:
    kind = cells[0].upper().partition(" ")[0]
    return kind in (*_SUPPORTED, *_UNSUPPORTED) or "incorrect" in map(str.lower, cells)


def _rows(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with its line, and without the empty cells that pad it."""
    line, breaks, cells = 1, 0, []
    for cell in _CELL.finditer("\n".join(lines)):
        quoted, bare, end = cell.groups()
        cells.append((bare if quoted is None else quoted.replace('""', '"')).strip())
        breaks += cell[0].count("\n")
        if end != "\t":
            filled = [index for index, text in enumerate(cells) if text]
            if filled:
                yield line, cells[filled[0] : filled[-1] + 1]
            line, breaks, cells = line + breaks, 0, []


def _fields(cells: list[str], warnings: list[str]) -> dict[str, Any]:
    kind, answers = cells[0].upper(), cells[2:]
    if kind in _UNSUPPORTED:
        raise Invalid(
            f"{_UNSUPPORTED[kind]} questions are not supported. Rewrite it as MC, MA, TF or NUM."
        )
    if kind not in _SUPPORTED:
        raise Invalid(
            f"{cells[0][:40]!r} is not a question type. Start with MC, MA, TF or NUM and a tab, "
            "and keep each question on one line."
        )
    if not answers:
        raise Invalid("It has no answer. Put each part after a tab, all on one line.")
    stem = plain_text.from_text_or_html(cells[1], warnings)
    if kind == "NUM":
        return {"stem": stem, **_numeric(answers)}
    if kind == "TF":
        if len(answers) > 1 or answers[0].lower() not in _TRUTH:
            raise Invalid("Follow a TF question with one cell, which says true or false.")
        return {"stem": stem, "options": plain_text.true_or_false(_TRUTH[answers[0].lower()])}
    options = _options(answers, warnings)
    keys = sum(option["correct"] for option in options)
    if keys == 0 or (keys > 1 and kind == "MC"):
        raise Invalid(f"{keys} options are marked correct. Mark one for MC, or one or more for MA.")
    return {"stem": stem, "options": options, "multiple": kind == "MA"}


def _numeric(cells: list[str]) -> dict[str, float]:
    if len(cells) > 2:
        raise Invalid("Follow a NUM question with only its answer and, if it has one, a tolerance.")
    numbers = [float(plain_text.number(cell)) for cell in cells]
    return dict(zip(("answer", "tolerance"), numbers, strict=False))


def _options(cells: list[str], warnings: list[str]) -> list[dict[str, Any]]:
    options = []
    for text, mark in zip(cells[::2], [*cells[1::2], ""], strict=False):
        if not text and mark.lower() in ("", "incorrect"):
            continue  # A template's unused columns.
        if mark.lower() not in _MARKS:
            raise Invalid(
                f"The option {text[:40]!r} is followed by {mark[:40]!r}. "
                "Follow each option with a tab and the word correct or incorrect."
            )
        markdown = plain_text.from_text_or_html(text, warnings)
        options.append({"text": markdown, "correct": _MARKS[mark.lower()]})
    return options
