"""Raised and lowered text in a workbook's XML, as characters that need no formatting."""

import html
import re

_RUN = re.compile(
    r"""(<(?:\w+:)?vertAlign\s+val=["'](super|sub)script["'][^<>]*>"""
    r"(?:\s*<(?!/(?:\w+:)?r>)[^<>]*>){1,20}?(?<!/>)\s*<(?:\w+:)?t(?:\s[^<>/]*)?>)([^<]+)"
)
_CHARACTERS = {
    "super": dict(zip("0123456789+-−–=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱ", strict=True)),
    "sub": dict(zip("0123456789+-−–=()nix", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₙᵢₓ", strict=True)),
}
_SAME_ON_THE_LINE = {"", "st", "nd", "rd", "th", "®", "™", "°"}


def spelt_out(xml: bytes) -> bytes:
    """openpyxl's streaming reader drops the formatting of inline strings, so this goes first."""
    if b"vertAlign" not in xml:
        return xml
    return _RUN.sub(_run, xml.decode(errors="surrogateescape")).encode(errors="surrogateescape")


def _run(found: re.Match[str]) -> str:
    tags, position, text = found[1], found[2], html.unescape(found[3])
    core, characters = text.strip(), _CHARACTERS[position]
    if core in _SAME_ON_THE_LINE:
        return found[0]
    if set(core) <= characters.keys():
        spelt = "".join(characters[each] for each in core)
    else:
        spelt = f"{'^' if position == 'super' else '_'}({core})"
    return tags + html.escape(text.replace(core, spelt), quote=False)
