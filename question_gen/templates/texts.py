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


def compile_text(text: str, scope: Scope) -> Text:
    pieces = _PLACEHOLDER.split(text)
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
