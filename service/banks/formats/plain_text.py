"""What GIFT, Aiken and Blackboard's text have in common."""

import re
from decimal import Decimal
from typing import Any

from service.banks.formats import html
from service.banks.formats.escaping import plain_to_markdown
from service.banks.formats.source import Source
from service.errors import Invalid

_OPENING_CHARACTERS = 200_000
_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d{1,3})?")
# A tag on its own is no sign of HTML: "<br>" may be an option in a quiz about it.
_HTML = re.compile(r"</[a-z]\w{0,10}>|<img\s|\S ?<br ?/?>\s*\w|&#?\w{2,8};", re.IGNORECASE)


def lines_of(text: str) -> list[str]:
    """Unlike `splitlines`, this counts lines as an editor does."""
    return re.split(r"\r\n?|\n", text.replace("\ufeff", ""))


def opening_lines(source: Source) -> list[str]:
    """Enough of a file to recognise it by, or one empty line if it is not text."""
    return lines_of((source.text_if_any or "")[:_OPENING_CHARACTERS])


def number(typed: str) -> Decimal:
    text = typed.strip().replace("\N{MINUS SIGN}", "-")
    if not _NUMBER.fullmatch(text):
        raise Invalid(
            f"{text[:40]!r} is not a number. Write it as in 1234.5, with no comma or unit."
        )
    return Decimal(text)


def true_or_false(key: bool, why_not: str | None = None) -> list[dict[str, Any]]:
    return [
        {"text": str(value), "correct": value == key, "why_not": None if value == key else why_not}
        for value in (True, False)
    ]


def from_html(text: str, warnings: list[str]) -> str:
    markdown, lost = html.to_markdown(text)
    warnings.extend(lost)
    return markdown


def from_text_or_html(text: str, warnings: list[str]) -> str:
    """For a field in which people type either, without saying which."""
    return from_html(text, warnings) if _HTML.search(text) else plain_to_markdown(text)
