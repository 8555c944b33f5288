"""The order in which a question's options are shown."""

import re
from collections.abc import Sequence
from random import Random

_STAYS_LAST = re.compile(
    r"\W*(all|none|both|neither|any|either) (of )?(the )?((options|answers|choices) )?"
    r"(above|these|them|those|preceding|previous|foregoing|mentioned|listed|given|others?)\b",
    re.IGNORECASE,
)
_LETTER = r"\(?[a-h]\)?"
_JOINING_WORD = (
    "both|only|either|neither|and|or|nor|but|not|options?|answers?|choices?|above|"
    "is|are|correct|incorrect|true|false|right|wrong"
)


def _names_others(text: str) -> bool:
    """Nothing but option letters and joining words: "Both A and B", "(a) but not (c)"."""
    words = re.findall(r"[^\s,&.*]+", text.lower())
    letters = sum(bool(re.fullmatch(_LETTER, word)) for word in words)
    joining = sum(bool(re.fullmatch(_JOINING_WORD, word)) for word in words)
    return letters + joining == len(words) and letters >= 2


def option_order(texts: Sequence[str], rng: Random) -> list[int]:
    """Indexes into `texts`, shuffled as far as the options' own wording allows."""
    order = list(range(len(texts)))
    if any(map(_names_others, texts)):
        return order
    last = [index for index in order if _STAYS_LAST.match(texts[index])]
    others = [index for index in order if index not in last]
    rng.shuffle(others)
    return others + last
