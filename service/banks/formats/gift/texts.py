"""A GIFT text, which may start with the name of its markup, as Markdown."""

import re
from dataclasses import dataclass
from textwrap import dedent

from service.banks.formats import plain_text
from service.banks.formats.escaping import plain_to_markdown
from service.banks.formats.gift.escapes import reveal

_MARKUP = re.compile(r"\s*\[(html|markdown|plain|moodle)\]", re.IGNORECASE)


def markup_of(text: str, default: str = "moodle") -> tuple[str, str]:
    """The markup's name, and the rest of the text."""
    named = _MARKUP.match(text)
    return (named[1].lower(), text[named.end() :]) if named else (default, text)


@dataclass
class Texts:
    """The texts of one question. Each has the stem's markup unless it names its own."""

    markup: str
    warnings: list[str]

    def markdown(self, typed: str) -> str:
        markup, text = markup_of(typed, self.markup)
        # The margin of a wrapped text lays out the file. Deeper indents, as in code, are kept.
        first, newline, rest = text.strip().partition("\n")
        text = reveal(first + newline + dedent(rest)).strip()
        if markup == "markdown" and "\\(" in text:
            self.warnings.append("In Markdown, \\( is a bracket. Put maths between dollar signs.")
        if markup == "markdown" or not text:
            return text
        if markup == "html":
            return plain_text.from_html(text, self.warnings)
        if markup == "plain":
            return plain_to_markdown(text)
        return plain_text.from_text_or_html(text, self.warnings)
