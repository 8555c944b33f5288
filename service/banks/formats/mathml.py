"""Presentation MathML, turned into LaTeX."""

import re

from bs4 import Tag

_LAYOUTS = {
    "mfrac": r"\frac{{{0}}}{{{1}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
    "msub": "{{{0}}}_{{{1}}}",
    "msup": "{{{0}}}^{{{1}}}",
    "msubsup": "{{{0}}}_{{{1}}}^{{{2}}}",
    "munder": r"\underset{{{1}}}{{{0}}}",
    "mover": r"\overset{{{1}}}{{{0}}}",
    "munderover": "{0}_{{{1}}}^{{{2}}}",
}
_ACCENTS = {"^": "hat", "ˆ": "hat", "¯": "bar", "‾": "bar", "→": "vec", "~": "tilde", "˙": "dot"}
_GROUPS = {"math", "mrow", "mstyle", "mpadded", "semantics", "mtd"}
_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "{}$%&#_"}
    | {"\\": r"\backslash ", "~": r"\sim ", "^": r"\wedge "}
    | dict.fromkeys("\u2061\u2062\u2063\u2064", "")  # invisible operators
)


def escape_latex(text: str) -> str:
    return text.translate(_ESCAPES)


def to_latex(element: Tag, warnings: list[str]) -> str:
    """The LaTeX that the formula was made from, if it says, or else a translation."""
    source = element.find("annotation", encoding=re.compile(r"(?i)(\b|la)tex\b"))
    return source.get_text() if source else _translate(element, warnings)


def _translate(element: Tag, warnings: list[str]) -> str:
    name = element.name.rpartition(":")[2]
    children = element.find_all(True, recursive=False)
    if name in ("annotation", "annotation-xml", "mphantom", "script", "style"):
        return ""
    if name in ("mi", "mn", "mo"):
        text = element.get_text().strip()
        return rf"\operatorname{{{text}}}" if text[1:] and text.isalpha() else escape_latex(text)
    if name in ("mtext", "ms"):
        return rf"\text{{{escape_latex(element.get_text())}}}"
    parts = [_translate(child, warnings) for child in children]
    match name:
        case "mspace":
            return r"\,"
        case "msqrt":
            return rf"\sqrt{{{''.join(parts)}}}"
        case "mfenced":
            start, end = str(element.get("open", "(")), str(element.get("close", ")"))
            between = str(element.get("separators", ","))[:1]
            return escape_latex(start) + between.join(parts) + escape_latex(end)
        case "mtable":
            return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
        case "mtr":
            return " & ".join(parts)
        case "mover" if parts and (accent := _ACCENTS.get(children[-1].get_text().strip())):
            return rf"\{accent}{{{parts[0]}}}"
        case "mfrac" if len(parts) == 2 and element.get("linethickness") in ("0", "0px", "0pt"):
            return rf"{{{parts[0]} \atop {parts[1]}}}"
    if name in _LAYOUTS:
        return _LAYOUTS[name].format(*parts, "", "", "")
    if name not in _GROUPS:
        warnings.append(f"A formula uses MathML's <{name}>, whose layout was lost. Check it.")
    return "".join(parts) if children else escape_latex(element.get_text())
