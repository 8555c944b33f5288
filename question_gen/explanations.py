"""The "why not" of a wrong option: each mistake in it, told with the numbers that it changed."""

import re
from collections.abc import Callable

import numpy as np

from question_gen.family import Mistake
from question_gen.numbers import added, fixed, number, vector
from question_gen.outcomes import Outcome, Worksheet

# Two letters or more, and not after ^ or _, so that the braces of e^{z} are left to LaTeX.
_PLACEHOLDER = re.compile(r"(?<![\^_])\{([a-z_]{2,})(:sum)?\}")


def why_not(sheet: Worksheet, wrong: Outcome) -> str:
    sentences = ["Two mistakes."] if len(wrong.mistakes) > 1 else []
    for made in range(1, len(wrong.mistakes) + 1):
        # A second mistake is told against a run that already holds the first.
        before, after = sheet.work(*wrong.mistakes[: made - 1]), sheet.work(*wrong.mistakes[:made])
        # A pair is made only of mistakes that each have a result.
        assert before is not None
        assert after is not None
        sentences.append(_tell(sheet, after.mistakes[-1], before, after))
    return " ".join(
        [*sentences, f"The answer then comes to {fixed(wrong.run.result, sheet.decimals)}."]
    )


def _tell(sheet: Worksheet, mistake: Mistake, before: Outcome, after: Outcome) -> str:
    """Fill in the mistake's sentence, from the first call of its step that it changes."""
    if mistake.tell:
        return mistake.tell(sheet.givens, before.run, after.run)
    step = mistake.replacement.step
    calls = zip(before.run.results(step), after.run.results(step), strict=False)
    # If it changes only how often its step is called, the final results stand in.
    right, wrong = next(
        (pair for pair in calls if _differ(*pair)), (before.run.result, after.run.result)
    )
    values = {**vars(sheet.givens), "right": right, "wrong": wrong}

    def fill(found: re.Match[str]) -> str:
        name, as_sum = found.groups()
        return _write(values[name], added if as_sum else vector) if name in values else found[0]

    return _PLACEHOLDER.sub(fill, mistake.why_not)


def _differ(right: object, wrong: object) -> bool:
    """As they would be written, so that binary noise never gives "1 instead of 1"."""
    right, wrong = np.asarray(right), np.asarray(wrong)
    return right.tolist() != wrong.tolist() and (
        right.dtype != float or _write(right, vector) != _write(wrong, vector)
    )


def _write(value: object, join: Callable[[list[float]], str]) -> str:
    if isinstance(value, str):
        return value
    numbers = np.asarray(value).ravel().tolist()
    return number(numbers[0]) if len(numbers) == 1 else join(numbers)
