"""Formulas, from text to closures over floats.

Python only parses them. Whatever is not listed here is refused, so a formula has no way to loop,
to build a large value or to reach an object.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

from question_gen.templates.functions import FUNCTIONS

MOST_CHARACTERS = 500
MOST_DEPTH = 40

Values = Mapping[str, Any]
Formula = Callable[[Values], float]

_CONSTANTS = {"pi": math.pi, "e": math.e}
_ARITHMETIC: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: math.pow,  # which, unlike **, never gives a complex number
}
_COMPARISONS: dict[type, Callable[[float, float], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_SIGNS = {"^": "**", "−": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "\n": " "}
_QUOTED_OR_SIGN = re.compile(rf""""[^"]*"|'[^']*'|[#\\{re.escape("".join(_SIGNS))}]""")
# Python warns of 2if and 1or, where it refuses 2x.
_NUMBER_THEN_WORD = re.compile(r"(?<=[\d.])(?=(?:if|else|and|or|not|in|is|for)\b)")


class TemplateError(ValueError):
    """What is wrong with a template, and where."""


def holds(condition: Formula, values: Values) -> bool:
    """A condition that has no value, such as 1/0 > 2, does not hold."""
    try:
        return bool(condition(values))
    except (ArithmeticError, ValueError):
        return False


class Scope:
    """Compiles the formulas of one place in a template, noting what they use and cost."""

    def __init__(self, where: str, numbers: Collection[str], words: Mapping[str, Collection[str]]):
        self.where = where
        self.numbers = numbers
        self.words = words
        """The choices of each variable that is a word."""
        self.used: set[str] = set()
        self.cost = 0

    def fault(self, reason: str) -> TemplateError:
        return TemplateError(f"{self.where}: {reason}")

    def formula(self, text: str) -> Formula:
        return self.compile(self.parse(text))

    def parse(self, text: str) -> ast.expr:
        if len(text) > MOST_CHARACTERS:
            raise self.fault(f"it is over {MOST_CHARACTERS} characters. Split it into steps")
        try:
            plain = _QUOTED_OR_SIGN.sub(_as_python, text).strip()
            return ast.parse(_NUMBER_THEN_WORD.sub(" ", plain), mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise self.fault(
                f"{text.strip()[:60]!r} is not a formula. Check its brackets, and write "
                "products as 2 * x and comparisons as x == 2"
            ) from None

    def compile(self, node: ast.expr, depth: int = 0) -> Formula:
        if depth > MOST_DEPTH:
            raise self.fault(f"it is nested over {MOST_DEPTH} deep. Split it into steps")
        self.cost += 1

        def parts(*nodes: ast.expr) -> list[Formula]:
            return [self.compile(each, depth + 1) for each in nodes]

        match node:
            case ast.Constant(value=int() | float() as literal) if abs(literal) < 1e300:
                constant = float(literal)
                return lambda values: constant
            case ast.Name(id=name):
                return self._name(name)
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                apply, (a, b) = _ARITHMETIC[type(op)], parts(left, right)
                return lambda values: apply(a(values), b(values))
            case ast.UnaryOp(ast.UAdd(), operand):
                return parts(operand)[0]
            case ast.UnaryOp(ast.USub(), operand):
                [a] = parts(operand)
                return lambda values: -a(values)
            case ast.UnaryOp(ast.Not(), operand):
                [a] = parts(operand)
                return lambda values: float(not a(values))
            case ast.BoolOp(op, operands):
                combine, terms = all if isinstance(op, ast.And) else any, parts(*operands)
                return lambda values: float(combine(each(values) for each in terms))
            case ast.IfExp(test, body, orelse):
                condition, a, b = parts(test, body, orelse)
                return lambda values: a(values) if condition(values) else b(values)
            case ast.Compare(ast.Name(id=name), [comparison], [other]) if name in self.words:
                return self._is_among(name, comparison, other)
            case ast.Compare(left, ops, others) if all(type(op) in _COMPARISONS for op in ops):
                self.cost += 10 * len(ops)
                return _chain([_COMPARISONS[type(op)] for op in ops], parts(left, *others))
            case ast.Call(ast.Name(id=name), arguments, []):
                call, terms = self._function(name, len(arguments)), parts(*arguments)
                return lambda values: float(call(*[each(values) for each in terms]))
        raise self.fault(
            "it may hold only numbers, names, + - * / // % ^, comparisons, and, or, not, "
            "if-else and the listed functions"
        )

    def _name(self, name: str) -> Formula:
        if name in self.numbers:
            self.used.add(name)
            return operator.itemgetter(name)
        if name in self.words:
            raise self.fault(f'{name} is a word, so it can only be compared: {name} == "..."')
        if name in _CONSTANTS:
            return lambda values: _CONSTANTS[name]
        hint = suggestion(name, [*self.numbers, *self.words])
        raise self.fault(f"{name} is not a variable or an earlier step{hint}")

    def _function(self, name: str, count: int) -> Callable[..., Any]:
        if name not in FUNCTIONS:
            hint = ". Use ln, log2 or log10" if name == "log" else suggestion(name, FUNCTIONS)
            raise self.fault(f"there is no function {name}{hint}")
        call, least, most, cost = FUNCTIONS[name]
        if not least <= count <= most:
            wanted = least if least == most else f"{least} to {most}"
            raise self.fault(f"{name} takes {wanted} number{'s' * (most > 1)}, not {count}")
        self.cost += cost + 2 * count
        return call

    def _is_among(self, name: str, comparison: ast.cmpop, other: ast.expr) -> Formula:
        match comparison, other:
            case ast.Eq() | ast.NotEq(), _:
                listed = [other]
            case ast.In() | ast.NotIn(), ast.Tuple(elts=listed) | ast.List(elts=listed):
                pass
            case _:
                raise self.fault(f'compare {name} with ==, !=, or in ("this", "that")')
        named = {each.value if isinstance(each, ast.Constant) else None for each in listed}
        if not named <= set(self.words[name]):
            choices = ", ".join(f'"{each}"' for each in self.words[name])
            raise self.fault(f"compare {name} with one of its choices, in quotes: {choices[:200]}")
        self.used.add(name)
        wanted = isinstance(comparison, ast.Eq | ast.In)
        return lambda values: float((values[name] in named) == wanted)


def suggestion(name: str, known: Collection[str]) -> str:
    return "".join(f". Perhaps you meant {each}" for each in get_close_matches(name, known, n=1))


def _as_python(found: re.Match[str]) -> str:
    if found[0] == "#" or "\\" in found[0]:
        raise ValueError("Python would take it for a comment or an escape")
    return _SIGNS.get(found[0], found[0])


def _chain(tests: list[Callable[[float, float], bool]], terms: list[Formula]) -> Formula:
    def compare(values: Values) -> float:
        # Binary noise is shed, so that 0.1 + 0.2 == 0.3.
        pairs = pairwise([round(each(values), 12) for each in terms])
        return float(all(test(*pair) for test, pair in zip(tests, pairs, strict=True)))

    return compare
