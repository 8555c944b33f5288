"""The order in which a question's options are shown."""

import re
from collections.abc import Sequence
from random import Random

_STAYS_LAST = re.compile(
    r"^\W*(all|none|both|neither|any|either) (of )?(the )?(above|these|them|preceding|others?)\b",
    re.IGNORECASE,
)
# "Both A and B", "A, B and C", "(a) or (c) only", "Neither B nor C"
_NAMES_OTHERS = re.compile(
    r"\W*((both|only|either|neither|options?|answers?) )*"
    r"\(?[a-h]\)?(( ?[,&] ?|,? (and|or|nor) )\(?[a-h]\)?)+"
    r"( only| above| are (both )?(correct|true|right))?\W*",
    re.IGNORECASE,
)


def option_order(texts: Sequence[str], rng: Random) -> list[int]:
    """Indexes into `texts`, shuffled as far as the options' own wording allows."""
    order = list(range(len(texts)))
    if any(_NAMES_OTHERS.fullmatch(text) for text in texts):
        return order
    last = [index for index in order if _STAYS_LAST.match(texts[index])]
    others = [index for index in order if index not in last]
    rng.shuffle(others)
    return others + last
