"""A template's texts, in which double braces stand for a value. Filling them in cannot fail."""

import ast
import re
from collections.abc import Callable

from question_gen.numbers import equals, number, operand
from question_gen.templates.formulas import MOST_DEPTH, Scope, Values, holds

MOST_PLACEHOLDERS = 100

Text = Callable[[Values], str]

# The innermost braces, so that \frac{{{a}}}{2} keeps LaTeX's own.
_PLACEHOLDER = re.compile(r"\{\{([^{}]*)\}\}")
_MATHS = re.compile(r"\$[^$]+\$")
_VALUE = r"\{\{[^{}]*\}\}"
_AS_ARGUMENT = (
    re.compile(rf"([_^]|\\sqrt|\\[dt]?frac)({_VALUE})"),
    re.compile(rf"(\\[dt]?frac\{{(?:[^{{}}]|{_VALUE})*\}})({_VALUE})"),
)
_HALF_BRACED = re.compile(r"\{{1,2}(\w+)\}?")


def placeholders(text: str) -> list[str]:
    return _PLACEHOLDER.findall(text)


def _with_latex_braces(maths: re.Match[str]) -> str:
    """In x^{{n}} the braces look like LaTeX's own, but go when n is filled in: x^10 is x¹0."""
    latex = maths[0]
    for pattern in _AS_ARGUMENT:
        latex = pattern.sub(r"\1{\2}", latex)
    return latex


def compile_text(text: str, scope: Scope) -> Text:
    for slip in _HALF_BRACED.finditer(_MATHS.sub("", _PLACEHOLDER.sub("0", text))):
        if slip[1] in scope.numbers or slip[1] in scope.words:
            raise scope.fault(f"{slip[0]} would be shown as typed. Write {{{{{slip[1]}}}}}")
    pieces = _PLACEHOLDER.split(_MATHS.sub(_with_latex_braces, text))
    if len(pieces) // 2 > MOST_PLACEHOLDERS:
        raise scope.fault(f"it has over {MOST_PLACEHOLDERS} placeholders. Shorten it")
    fillers = [_placeholder(each.strip(), scope) for each in pieces[1::2]]
    return lambda values: (
        pieces[0]
        + "".join(fill(values) + after for fill, after in zip(fillers, pieces[2::2], strict=True))
    )


def _placeholder(inside: str, scope: Scope) -> Text:
    bracketed = inside.startswith("(") and inside.endswith(")")
    write = equals if inside.startswith("=") else operand if bracketed else number
    return _filler(scope.parse(inside.removeprefix("=")), write, scope)


def _filler(node: ast.expr, write: Callable[[float], str], scope: Scope, depth: int = 0) -> Text:
    match node:
        case ast.Constant(value=str(words)):
            return lambda values: words
        case ast.Name(id=name) if name in scope.words:
            return lambda values: str(values[name])
        case ast.Name():
            value = scope.compile(node)
            return lambda values: write(value(values))
        case ast.IfExp(test, body, orelse) if depth < MOST_DEPTH:
            condition = scope.compile(test)
            yes, no = (_filler(each, write, scope, depth + 1) for each in (body, orelse))
            return lambda values: (yes if holds(condition, values) else no)(values)
    raise scope.fault(
        'double braces hold a name, or a choice such as "up" if x > 0 else "down". '
        "Give any arithmetic a step of its own"
    )
