"""Warnings about items that are valid, but probably not what their author wanted."""

import re
from collections.abc import Iterator, Sequence
from math import sqrt

from service.banks.models import Item, ItemOption
from service.banks.parsed import Note, ParsedBank

# Between double quotes, the \b of \beta is a backspace and the \t of \theta is a tab. Tabs and
# line breaks are also typed on purpose, so they count only before the rest of a common command.
_SWALLOWED_COMMAND = re.compile(
    r"[\a\b\f\v\x1b\x85\u2028\u2029][a-z]+|\t(?:heta|imes|anh?|ext|frac|op?|au|ilde)(?![a-z])"
    r"|\n(?:abla|eq|u)\b|\r(?:ight|ho)"
)
# UTF-8 read as Windows-1252, which one stray byte in a file is enough to cause, and
# Central European, Cyrillic or Mac text read in the same way.
_GARBLED = re.compile(r"[ÂÃÎÏ][\xa1-\xbf]|â[€ˆ‰†]|[a-z][ŽŸ]|£[a-zà-ÿ]|[a-z][³¹¿][a-z]{2}|[à-ÿ]{5}")


def warnings(bank: ParsedBank) -> Iterator[Note]:
    for item, where in zip(bank.items, bank.places.values(), strict=True):
        text = " ".join(_texts(item))
        if found := _GARBLED.search(text):
            yield Note(
                where=where,
                reason=f"{found[0]!r} looks garbled. The file may be in another encoding: "
                "mend it in an editor, save it as UTF-8 and import it again.",
            )
        if found := _SWALLOWED_COMMAND.search(text):
            yield Note(
                where=where,
                reason=f"{found[0][:20]!r} starts with a control character, not a backslash. "
                "Between double quotes, write each \\ of LaTeX as \\\\.",
            )
    yield from _long_keys([item.options for item in bank.items if item.options])


def _texts(item: Item) -> Iterator[str]:
    yield from (item.stem or "", item.solution or "")
    for option in item.options or []:
        yield from (option.text, option.why_not or "")


def _long_keys(questions: Sequence[Sequence[ItemOption]]) -> Iterator[Note]:
    """Warn if the longest option is usually the key, by two standard deviations over chance."""
    hits = sum(map(_key_is_longest, questions))
    chances = [1 / len(options) for options in questions]
    by_chance = sum(chances) + 2 * sqrt(sum(chance * (1 - chance) for chance in chances))
    if hits > max(len(questions) / 2, by_chance):
        yield Note(
            where="the whole file",
            reason=f"The longest option is the key in {hits} of {len(questions)} questions "
            f"({hits / len(questions):.0%}), so learners can guess it. Even out the lengths.",
        )


def _key_is_longest(options: Sequence[ItemOption]) -> bool:
    wrong = [len(option.text) for option in options if not option.correct]
    return bool(wrong) and any(len(option.text) > max(wrong) for option in options)
