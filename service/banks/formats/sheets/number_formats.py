"""A number as its cell shows it. A workbook stores 0.40 as 0.4, and 007 as 7, with a format."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_TOKEN = re.compile(r'"[^"]*"|\[[^\[\]]*\]|[\\_*].|[#0?][#0?,.]*(?:[Ee][+-]0+)?|\.[#0]+|.')
_FRACTION = re.compile(r"([#0]\\? )?[#?]+/(\?{1,3}|[1-9]\d{0,2})")
_LONGEST_FORMAT = 255
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)


def shown(value: float, number_format: str) -> str:
    """A format that is not understood gives the number in full."""
    in_full = f"{value:.15g}"
    if number_format == "General" or len(number_format) > _LONGEST_FORMAT:
        return in_full
    sections = number_format.split(";")
    own_sign = value < 0 and len(sections) > 1 and bool(re.search(r"[-(]", sections[1]))
    section = sections[1 if own_sign else 0]
    sign = "-" if value < 0 and not own_sign else ""
    size = abs(Decimal(in_full))
    if fraction := _FRACTION.fullmatch(section):
        return sign + _fraction(Fraction(size), fraction[2], mixed=bool(fraction[1]))
    tokens = _TOKEN.findall(section)
    patterns = [token for token in tokens if token.lstrip(".").startswith(("#", "0", "?"))]
    if len(patterns) != 1:
        return in_full
    digits = _digits(size * 100 if "%" in tokens else size, patterns[0])
    parts = (digits if token == patterns[0] else _literal(token) for token in tokens)
    return sign + "".join(parts).strip()


def _digits(size: Decimal, pattern: str) -> str:
    mantissa, _, exponent = pattern.upper().partition("E")
    whole, _, decimals = mantissa.partition(".")
    if exponent:
        return f"{float(size):.{len(decimals)}E}"
    rounded = _ROUNDING.quantize(size, Decimal(1).scaleb(-len(decimals)))
    before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return before.zfill(whole.count("0")) + (f".{after}" if after else "")


def _fraction(size: Fraction, denominator: str, *, mixed: bool) -> str:
    if denominator.isdigit():
        top, bottom = round(size * int(denominator)), int(denominator)
    else:
        top, bottom = size.limit_denominator(10 ** len(denominator) - 1).as_integer_ratio()
    whole, rest = divmod(top, bottom)
    if not (mixed and whole):
        return f"{top}/{bottom}" if top else "0"
    return f"{whole} {rest}/{bottom}" if rest else str(whole)


def _literal(token: str) -> str:
    if token.startswith("[$"):  # A currency and its locale, such as [$€-407].
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*" else token.strip('"').removeprefix("\\")
