"""How varied a family's questions are, and whether a blind rule finds their keys."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from question_gen.question import Question

_HEDGES = re.compile(
    r"\b(can|may|might|could|often|usually|typically|generally|sometimes|tends?|likely|most|mostly|"
    r"some|roughly|about|approximately|possibly|mainly|largely|commonly|normally)\b",
    re.IGNORECASE,
)
_ABSOLUTES = re.compile(
    r"\b(always|never|only|all|every|must|cannot|guarantee[sd]?|none|no|exactly|any)\b",
    re.IGNORECASE,
)

# A rule scores one option against all four, and picks the highest score.
_NUMBER_RULES: dict[str, Callable[[float, Sequence[float]], float]] = {
    "lowest": lambda own, values: -own,
    "second lowest": lambda own, values: own == sorted(values)[1],
    "second highest": lambda own, values: own == sorted(values)[2],
    "highest": lambda own, values: own,
    "nearest the mean": lambda own, values: -abs(own - sum(values) / len(values)),
    "in the closest pair": lambda own, values: -sorted(abs(own - each) for each in values)[1],
    "smallest in size": lambda own, values: -abs(own),
}
_TEXT_RULES: dict[str, Callable[[str], float]] = {
    "longest": len,
    "shortest": lambda text: -len(text),
}
_WORDING_RULES: dict[str, Callable[[str], float]] = {
    "most hedged": lambda text: len(_HEDGES.findall(text)),
    "least absolute": lambda text: -len(_ABSOLUTES.findall(text)),
    "hedged, not absolute": lambda text: len(_HEDGES.findall(text)) - len(_ABSOLUTES.findall(text)),
}


@dataclass(frozen=True)
class Audit:
    questions: int
    distinct_stems: int
    distinct_questions: int
    """Counting the options as well as the stem."""
    redraw_rate: float
    """The share of draws that were refused."""
    offered: dict[str, float]
    """For each mistake, the share of questions that offer it."""
    blind_rules: dict[str, float]
    """For each rule, the share of keys that it picks. Chance is 0.25."""


def audit(asked: Sequence[Question], mistake_ids: Sequence[str]) -> Audit:
    offered: Counter[str] = Counter()
    hits: dict[str, float] = {}
    for question in asked:
        offered.update({id for option in question.options for id in option.mistakes})
        for rule, scores in _scores(question).items():
            best = [o for o, s in zip(question.options, scores, strict=True) if s == max(scores)]
            hits[rule] = hits.get(rule, 0) + sum(option.correct for option in best) / len(best)
    return Audit(
        questions=len(asked),
        distinct_stems=len({each.stem for each in asked}),
        distinct_questions=len({(each.stem, frozenset(each.options)) for each in asked}),
        redraw_rate=1 - len(asked) / sum(each.draws for each in asked),
        offered={id: offered[id] / len(asked) for id in mistake_ids},
        blind_rules={rule: count / len(asked) for rule, count in hits.items()},
    )


def _scores(question: Question) -> dict[str, list[float]]:
    values = [option.value for option in question.options if option.value is not None]
    rules = _TEXT_RULES if values else _TEXT_RULES | _WORDING_RULES
    scores = {name: [rule(each.text) for each in question.options] for name, rule in rules.items()}
    if values:
        scores |= {name: [rule(v, values) for v in values] for name, rule in _NUMBER_RULES.items()}
    return scores
