"""Whether an answer is right, and if not, which mistake it shows."""

from dataclasses import dataclass
from fractions import Fraction

from question_gen import typed
from service.errors import Invalid
from service.markup import render
from service.study.models import Diagnosis, Feedback
from service.study.rendering import MistakenValue
from service.study.served import Serving


@dataclass(frozen=True)
class Mark:
    correct: bool
    diagnosis: Diagnosis | None = None


def mark(serving: Serving, option_ids: list[str], value: str | None) -> Mark:
    if option_ids and value:
        raise Invalid("body: Give option_ids or a value, not both.")
    if option_ids:
        return _mark_option(serving, option_ids)
    return _mark_value(serving, value) if value else Mark(correct=False)


def feedback(serving: Serving, marked: Mark) -> Feedback:
    return Feedback(**vars(serving.explanation()), **vars(marked))


def _mark_option(serving: Serving, option_ids: list[str]) -> Mark:
    if serving.typed:
        raise Invalid("body.option_ids: This question has no options. Give a value.")
    options = serving.options()
    chosen, multiple = set(option_ids), serving.rendered.multiple
    if not chosen <= set(options) or (len(chosen) > 1 and not multiple):
        how_many = "any" if multiple else "one"
        raise Invalid(f"body.option_ids: Give {how_many} of the ids {', '.join(options)}.")
    if multiple:
        return Mark(chosen == {id for id, option in options.items() if option.correct})
    option = options[option_ids[0]]
    if option.correct or option.why_not is None:
        return Mark(option.correct)
    return Mark(False, Diagnosis(mistakes=option.mistakes, why_not=option.why_not))


def _mark_value(serving: Serving, text: str) -> Mark:
    key = serving.rendered.numeric
    if key is None:
        raise Invalid("body.value: This question's answer is not a number. Give option_ids.")
    try:
        value = typed.read(text, key.unit)
    except typed.Unclear as unclear:
        raise Invalid(f"body.value: {unclear}") from None
    if key.accepts(value):
        return Mark(True)
    matches = [each for each in serving.rendered.mistaken if key.shows_as(value, each.value)]
    if not matches and key.unit == "probability" and _looks_like_percent(value, text):
        raise Invalid(f"body.value: A probability is at most 1. If you mean {text}%, add the %.")
    return Mark(False, _diagnosis(matches))


def _looks_like_percent(value: Fraction, text: str) -> bool:
    return 1 < value <= 100 and "%" not in text


def _diagnosis(matches: list[MistakenValue]) -> Diagnosis | None:
    """One mistake is likelier than two. If different ones give this value, none is named."""
    likeliest = [each for each in matches if len(each.mistakes) == 1] or matches
    if len({tuple(each.mistakes) for each in likeliest}) != 1:
        return None
    return Diagnosis(mistakes=likeliest[0].mistakes, why_not=render(likeliest[0].why_not))
