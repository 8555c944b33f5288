"""The order in which a question's options are shown."""

import re
from collections.abc import Sequence
from random import Random

_STAYS_LAST = re.compile(
    r"\W*(all|none|both|neither|any|either) (of )?(the )?((options|answers|choices) )?"
    r"(above|these|them|those|preceding|previous|foregoing|mentioned|listed|given|others?)\b",
    re.IGNORECASE,
)
_LETTERS = set("abcdefgh")
_JOINING_WORDS = {
    *("both", "only", "either", "neither", "and", "or", "nor", "but", "not", "above", "is", "are"),
    *("option", "options", "answer", "answers", "choice", "choices"),
    *("correct", "incorrect", "true", "false", "right", "wrong"),
}


def _names_others(text: str) -> bool:
    """Nothing but option letters and joining words: "Both A and B", "(a) but not (c)"."""
    words = set(re.findall(r"[^\s,&.*()]+", text.lower()))
    return words <= _LETTERS | _JOINING_WORDS and len(words & _LETTERS) >= 2


def option_order(texts: Sequence[str], rng: Random) -> list[int]:
    """Indexes into `texts`, shuffled as far as the options' own wording allows."""
    order = list(range(len(texts)))
    worded = [index for index in order if texts[index].strip("0123456789.,−")]
    if any(_names_others(texts[index]) for index in worded):
        return order
    last = [index for index in worded if _STAYS_LAST.match(texts[index])]
    others = [index for index in order if index not in last]
    rng.shuffle(others)
    return others + last
