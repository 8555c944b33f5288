"""From a template, as plain data in the shape that a bank file gives it, to a family."""

import keyword
import re
from collections.abc import Collection, Mapping
from dataclasses import make_dataclass, replace
from functools import partial
from typing import Any, Literal

from ann_core import Replacement, Run, step
from ann_core.steps import Step
from question_gen.family import Family, Mistake
from question_gen.templates.family import Condition, Program, TemplateFamily, evaluate
from question_gen.templates.formulas import Formula, Scope, TemplateError, Values, holds, suggestion
from question_gen.templates.texts import Text, compile_text, placeholders
from question_gen.templates.variables import compile_variable

Written = Mapping[str, Any]

TRIAL_WORK = 4_000_000
"""What a template's trial may cost, in units of about one addition."""
STEP_COST, RUN_COST = 10, 150
MOST_TRIES = 20

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,39}")
_RESERVED = {"right", "wrong", "setting", *keyword.kwlist}
# A variable becomes a field, which would hide the family's attribute of that name.
_ATTRIBUTES = {"program", "mro", *dir(TemplateFamily), *Family.__annotations__}


def compile_template(template: Written, id: str, **attributes: Any) -> type[TemplateFamily]:
    """`attributes` are those of a built-in family: its topic, place and tracks."""
    compiler = _Compiler(template["variables"])
    for written in template["steps"]:
        compiler.add_step(written)
    conditions = [compiler.condition(each) for each in template.get("conditions", ())]
    program = Program(
        variables=compiler.variables,
        conditions=sorted(conditions, key=lambda each: each.after),
        steps=compiler.steps,
        stem=compile_text(template["stem"], compiler.scope("the stem")),
        hidden=compiler.hidden_by(template["stem"]),
        solution=[compiler.line(*each) for each in enumerate(template["solution"], start=1)],
        decimals=template.get("decimals", 2),
        probability=template.get("probability", False),
        plausible=compiler.plausible(template.get("plausible")),
        tries=compiler.tries(conditions, len(template["mistakes"])),
    )
    ways: dict[str, list[Mistake]] = {}
    for written in template["mistakes"]:
        ways.setdefault(written["id"], []).append(compiler.mistake(written, program))
    attributes |= {
        "id": id,
        "program": program,
        "mistakes": tuple(replace(first, variants=tuple(rest)) for first, *rest in ways.values()),
        "trial_draws": TRIAL_WORK // compiler.cost_of_draw(len(template["mistakes"])),
    }
    literal: Any = Literal
    fields = [(n, literal[v.words] if v.words else float) for n, v in program.variables.items()]
    return make_dataclass(
        "Template", fields, bases=(TemplateFamily,), namespace=attributes, frozen=True
    )


class _Compiler:
    def __init__(self, variables: Written) -> None:
        for name in variables:
            _check_name("variable", name, _ATTRIBUTES)
        # Sorted, because a database need not keep the order of a mapping.
        self.variables = {n: compile_variable(n, variables[n]) for n in sorted(variables)}
        self.words = {name: each.words for name, each in self.variables.items() if each.words}
        self.numbers = [name for name in self.variables if name not in self.words]
        self.steps: dict[str, Step] = {}
        self._uses: dict[str, set[str]] = {}
        self._in_every_run: list[Scope] = []
        self._in_one_run: list[Scope] = []
        self._in_conditions: list[Scope] = []

    def scope(self, where: str, *more: str, steps: int | None = None) -> Scope:
        """Where the variables can be used, with the first so many steps."""
        return Scope(where, {*self.numbers, *list(self.steps)[:steps], *more}, self.words)

    def add_step(self, written: str) -> None:
        name, text = _assignment(f"step {len(self.steps) + 1}", written)
        _check_name("step", name, {*self.variables, *self.steps})
        scope = self.scope(f"step {name}")
        self.steps[name] = step(partial(evaluate, scope.where, scope.formula(text)))
        self._uses[name] = scope.used
        self._in_every_run.append(scope)

    def hidden_by(self, stem: str) -> list[str]:
        shown = {name for each in placeholders(stem) for name in re.findall(r"\w+", each)}
        for name in reversed(self.steps):
            if name in shown:
                shown |= self._uses[name]
        needed = {name for used in self._uses.values() for name in used if name in self.variables}
        return sorted(needed - shown)

    def condition(self, text: str) -> Condition:
        scope = self.scope(f"condition {text[:60]!r}")
        formula = scope.formula(text)
        self._in_conditions.append(scope)
        needed = [n for n, name in enumerate(self.steps, start=1) if name in scope.used]
        return Condition(text, formula, after=max(needed, default=0))

    def plausible(self, text: str | None) -> Formula:
        scope = self.scope("plausible", "answer", steps=0)
        self._in_every_run.append(scope)
        return _optional(text, scope)

    def line(self, number: int, written: str | Written) -> tuple[Formula, Text]:
        line = {"text": written} if isinstance(written, str) else written
        scope = self.scope(f"solution line {number}")
        return _optional(line.get("when"), scope), compile_text(line["text"], scope)

    def mistake(self, written: Written, program: Program) -> Mistake:
        where = f"mistake {written['id']}"
        name, text = _assignment(where, written["instead"])
        if name not in self.steps:
            raise TemplateError(f"{where}: there is no step {name}{suggestion(name, self.steps)}")
        replaced, position = self.steps[name], list(self.steps).index(name)
        scope, guard = self.scope(where, name, steps=position), self.scope(where, steps=position)
        formula, when = scope.formula(text), _optional(written.get("when"), guard)
        why_not = compile_text(written["why_not"], self.scope(where, "right", "wrong"))
        self._in_one_run += [scope, guard]
        # One that uses its step's own result can be made on top of another mistake there.
        stacks = name in scope.used

        def instead(real: Formula, values: Values) -> float:
            if not holds(when, values):
                return real(values)
            return evaluate(where, formula, {**values, name: real(values)} if stacks else values)

        def tell(givens: Family, before: Run[float], after: Run[float]) -> str:
            values = program.recorded(vars(givens), after)
            return why_not({**values, "right": before[replaced], "wrong": after[replaced]})

        replacement, rare = Replacement(replaced, instead), written.get("rare", False)
        return Mistake(written["id"], replacement, written["why_not"], stacks, rare, tell=tell)

    def cost_of_draw(self, mistakes: int) -> int:
        """A draw is worked rightly, with each mistake, and with a few pairs of them."""
        run = RUN_COST + _cost(self._in_every_run)
        return run * (mistakes + 5) + _cost(self._in_one_run) + _cost(self._in_conditions)

    def tries(self, conditions: list[Condition], mistakes: int) -> int:
        """As many attempts at the conditions as cost no more than working a draw."""
        steps = self._in_every_run[: max((each.after for each in conditions), default=0)]
        attempt = 2 * STEP_COST * len(self.variables) + _cost([*steps, *self._in_conditions])
        return max(1, min(MOST_TRIES, self.cost_of_draw(mistakes) // attempt))


def _cost(scopes: list[Scope]) -> int:
    return sum(STEP_COST + scope.cost for scope in scopes)


def _optional(text: str | None, scope: Scope) -> Formula:
    return scope.formula(text) if text else lambda values: 1.0


def _assignment(where: str, written: str) -> tuple[str, str]:
    name, sign, formula = written.partition("=")
    if not sign or not _NAME.fullmatch(name.strip()):
        raise TemplateError(f"{where}: write it as a name and a formula, such as z = w * x + b")
    return name.strip(), formula


def _check_name(kind: str, name: str, taken: Collection[str]) -> None:
    if not _NAME.fullmatch(name):
        raise TemplateError(
            f"{kind} {name[:60]!r}: a name is a letter from a to z, then letters, digits or _"
        )
    if name in taken or name in _RESERVED:
        raise TemplateError(f"{kind} {name}: that name is taken. Choose another, such as {name}_1")
