"""What stands between a GIFT question's braces, as an item's fields."""

import re
from dataclasses import dataclass
from typing import Any

from service.banks.formats.gift.escapes import reveal
from service.banks.formats.gift.texts import Texts
from service.banks.formats.plain_text import number, true_or_false
from service.errors import Invalid

_TRUTH = {"T": True, "TRUE": True, "F": False, "FALSE": False}
_WEIGHT = re.compile(r"\s*%(-?\d+(?:[.,]\d*)?)%")
_BEFORE_MARK = re.compile(r"(?=[=~])")
_BEFORE_MARK_OF_LAID_OUT = re.compile(r"(?=~)|^[^\S\n]*(?==)", re.MULTILINE)
_SHARP = re.compile(r"\b[A-G]#[ .,]")
_USE_CHOICES = "Rewrite it as a choice, such as {=right ~wrong}, or a number, such as {#4}."


@dataclass
class _Answer:
    mark: str
    weight: float
    text: str
    feedback: str
    may_be_cut: bool
    """By a # that was meant as text, as in C#."""

    @classmethod
    def of(cls, typed: str) -> "_Answer":
        mark, rest = (typed[0], typed[1:]) if typed[0] in "=~" else ("", typed)
        weight = 100.0 if mark == "=" else 0.0
        if given := _WEIGHT.match(rest):
            weight, rest = float(given[1].replace(",", ".")), rest[given.end() :]
        text, sign, feedback = rest.partition("#")
        touches = bool(sign and text[-1:].strip())
        doubtful = not feedback.strip() or feedback.startswith("#") or bool(_SHARP.search(rest))
        return cls(mark, weight, text.strip(), feedback, touches and doubtful)


def fields_of(braced: str, texts: Texts) -> dict[str, Any]:
    """Raises `Invalid` for a question that cannot be imported."""
    body, general = braced.rsplit("####", 1) if "####" in braced else (braced, "")
    body = body.strip()
    truth, _, feedback = body.partition("#")
    if not body:
        raise Invalid(f"Essay questions are not supported. {_USE_CHOICES}")
    if body.startswith("#"):
        fields, remarks = _numeric(body[1:].strip(), texts)
    elif (key := _TRUTH.get(truth.strip().upper())) is not None:
        if_wrong, _, if_right = feedback.partition("#")
        fields, remarks = {"options": true_or_false(key, texts.markdown(if_wrong))}, [if_right]
    elif "~" in body:
        fields, remarks = _choice(body, texts)
    else:
        kind = "Matching" if "->" in body else "Short-answer"
        raise Invalid(f"{kind} questions are not supported. {_USE_CHOICES}")
    paragraphs = dict.fromkeys(texts.markdown(each) for each in [*remarks, general])
    return fields | {"solution": "\n\n".join(filter(None, paragraphs))}


def _answers(body: str, warnings: list[str]) -> list[_Answer]:
    answers = _split(_BEFORE_MARK, body)
    line_starts = [line for line in map(str.strip, body.split("\n")) if line[:1] in ("=", "~")]
    if len(line_starts) in (0, 1, len(answers)):
        return answers
    if not any(_Answer.of(line).weight > 0 for line in line_starts):
        return answers
    # The answers have a line each, key and all, so "z = 2" within a line is no second key.
    laid_out = _split(_BEFORE_MARK_OF_LAID_OUT, body)
    if len(laid_out) < len(answers):
        warnings.append("An = within a line was read as text. Write \\= to be sure of that.")
    if len(laid_out) > len(line_starts):
        warnings.append("A ~ within a line was read as a new option. If it is text, write \\~.")
    return laid_out


def _split(boundary: re.Pattern[str], body: str) -> list[_Answer]:
    return [_Answer.of(part) for part in map(str.strip, boundary.split(body)) if part]


def _choice(body: str, texts: Texts) -> tuple[dict[str, Any], list[str]]:
    answers = _answers(body, texts.warnings)
    if any(answer.text.count("{") != answer.text.count("}") for answer in answers):
        raise Invalid("A formula is cut by =, ~ or #. Put a \\ before each one that is text.")
    if cut := [repr(reveal(answer.text)[-40:]) for answer in answers if answer.may_be_cut]:
        texts.warnings.append(
            f"The # after {', '.join(cut[:5])} was read as the start of feedback. "
            "If it is text, as in C#, write \\#."
        )
    credited = [answer for answer in answers if answer.weight > 0]
    full = [answer for answer in credited if answer.weight >= 100]
    if not credited:
        raise Invalid("No option is marked as right. Start the right one with = in place of ~.")
    if len(full) > 1 and any(answer.mark == "=" for answer in full):
        raise Invalid(
            f"{len(full)} options are each marked as the answer. Keep one =, and write \\= for an "
            "equals sign. If all must be chosen, share the credit, as in ~%50%one ~%50%other."
        )
    single = len(full) == 1 and (full[0].mark == "=" or len(credited) > 1)
    keys = full if single else credited
    weights = [key.weight for key in keys]
    if len(keys) < len(credited):
        texts.warnings.append("Options with partial credit count as wrong here.")
    elif max(weights) - min(weights) > 1 or abs(sum(weights) - 100) > len(weights):
        texts.warnings.append(
            "Its weights are not equal shares of 100%. Every option with credit must be chosen."
        )
    least = min(weights)
    options = [
        {"text": texts.markdown(answer.text), "correct": True}
        if answer.weight >= least
        else {"text": texts.markdown(answer.text), "why_not": texts.markdown(answer.feedback)}
        for answer in answers
    ]
    return {"options": options, "multiple": not single}, [key.feedback for key in keys]


def _numeric(body: str, texts: Texts) -> tuple[dict[str, Any], list[str]]:
    answers = _answers(body if body.startswith(("=", "~")) else "=" + body, texts.warnings)
    key = next((answer for answer in answers if answer.weight >= 100), None)
    if key is None:
        raise Invalid("No number has full credit. Give one, as in {#=3.14:0.01}.")
    others = [answer for answer in answers if answer is not key]
    if lost := [reveal(answer.text)[:40] for answer in others if answer.text not in ("", "*")]:
        texts.warnings.append(
            f"Only {reveal(key.text)[:40]} is accepted. The credit and feedback for "
            f"{', '.join(lost[:5])} were left out."
        )
    if_wrong = [answer.feedback for answer in others if answer.text in ("", "*")]
    return _answer_and_tolerance(reveal(key.text)), [key.feedback, *if_wrong]


def _answer_and_tolerance(text: str) -> dict[str, Any]:
    if ".." in text:
        low, high = sorted(map(number, text.split("..", 1)))
        return {"answer": float((low + high) / 2), "tolerance": float((high - low) / 2)}
    answer, _, tolerance = text.partition(":")
    return {"answer": float(number(answer)), "tolerance": float(number(tolerance or "0"))}
