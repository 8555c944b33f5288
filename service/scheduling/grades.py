"""From an answer to an SM-2 grade."""

from typing import Literal

Confidence = Literal["sure", "unsure", "guess"]

DONT_KNOW, WRONG = 0, 1
RIGHT: dict[Confidence | None, int] = {"guess": 2, "unsure": 3, None: 4, "sure": 5}


def grade(*, attempted: bool, correct: bool, confidence: Confidence | None, hinted: bool) -> int:
    if not attempted:
        return DONT_KNOW
    if not correct:
        return WRONG
    return min(RIGHT[confidence], RIGHT["unsure"]) if hinted else RIGHT[confidence]
