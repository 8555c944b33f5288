"""Keys that are none of their options: a sign that the options are only the wrong answers."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from service.banks.formats.sheets.headings import says_correct
from service.banks.formats.sheets.keys import Keyed, Notation
from service.banks.formats.sheets.layout import Layout
from service.banks.formats.sheets.mapping import describe
from service.errors import Invalid

_FIGURE = re.compile(r"[-+−]?[\d.,/]+")
_LABELS = re.compile(r"(?:option |answer |choice )?\(?[a-z](?:[,; ]+[a-z])*[.)]?|\W+", re.I)


def are_answers_beside_wrong_ones(layout: Layout, column: Sequence[Keyed], *, mapped: bool) -> bool:
    """Raises `Invalid` if the keys may be, but that is not plain."""
    if any(keyed.read_as(Notation.TEXT) for keyed in column):
        return False
    strays = list(filter(_is_stray, column))
    if not strays:
        return False
    placed = [keyed for keyed in column if keyed.is_readable()]
    # Among many positions, a stray is only a slip. But a 2 beside figures may be no position.
    if 2 * len(strays) < len(column) and not all(map(_is_among_figures, placed)):
        return False
    if (
        not mapped
        and says_correct(layout.heading_of("key"))
        and len(column) > 1
        and all(map(_is_among_figures, placed))
        and not any(map(_may_be_mistyped, strays))
    ):
        return True
    if len(column) == 1:
        return False
    wrong = ",".join(str(each + 1) for each in layout.answers if each in layout.used)
    raise Invalid(
        f"The key {strays[0].key[:60]!r} is not among its options, nor is any other. "
        f"{describe(layout.sheet, layout.header)}\nIf the options are the wrong answers, give "
        f"--column correct={layout.of('key')[0] + 1} --column wrong={wrong} (over REST, ?column=). "
        "If the keys are positions, give key-as=letter, key-as=number or key-as=number-from-0."
    )


def _is_stray(keyed: Keyed) -> bool:
    """An E or a 5 beside four words is only a position that is out of range."""
    if keyed.is_readable() or _LABELS.fullmatch(keyed.key):
        return False
    return _is_among_figures(keyed) or not re.fullmatch(r"\d(?:[,; ]+\d)*", keyed.key)


def _is_among_figures(keyed: Keyed) -> bool:
    return all(_FIGURE.fullmatch(text) for text in (keyed.key, *keyed.options) if text)


def _may_be_mistyped(keyed: Keyed) -> bool:
    key, *options = (text.casefold()[:100] for text in (keyed.key, *keyed.options) if text)
    if _is_among_figures(keyed):
        return False
    overlaps = any(key in text or (len(text) > 2 and text in key) for text in options)
    return overlaps or bool(get_close_matches(key, options, cutoff=0.8))
