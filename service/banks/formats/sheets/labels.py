"""Letters or numbers typed before options, which mislead once the options are shuffled."""

import re
from collections.abc import Sequence

# "1.5" is a number and "A.D." an abbreviation.
_LABELLED = re.compile(
    r"\(?([a-z](?=[.):](?![a-z]\.))|[0-9]{1,2}(?=[.):]\s))[.):]\s*(\S.*)", re.IGNORECASE | re.DOTALL
)


def unlabelled(options: Sequence[str]) -> Sequence[str]:
    """The options as they were, unless every one has a label and those run in order."""
    texts = list(options)
    filled = [place for place, text in enumerate(options) if text]
    for count, place in enumerate(filled):
        found = _LABELLED.fullmatch(options[place])
        if not found or found[1].lower() not in (chr(ord("a") + count), str(count + 1)):
            return options
        texts[place] = found[2]
    return texts if len(filled) > 1 else options
