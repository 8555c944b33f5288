"""What Moodle's two formats, GIFT and XML, have in common."""

import re

from service.banks.models import Item
from service.banks.parsed import ParsedBank

_ROOT = re.compile(r"(\$\w+\$(/|\Z))?(top(/|\Z))?")
_EQUAL_SHARES = {*range(1, 11), 20}
"""Moodle takes only the grades in its list, which has a tenth and a twentieth but no eleventh."""


def topic_of(category: str) -> str:
    """The path, less the root that Moodle gives every category. In a name, // is a slash."""
    return _ROOT.sub("", category, count=1).replace("//", "/")


def category_of(topic: str) -> str:
    return "$course$/top" + (f"/{topic.replace('/', '//')}" if topic else "")


def warn_of_unlisted_grade(bank: ParsedBank, item: Item) -> None:
    keys = sum(option.correct for option in item.options or [])
    if keys and keys not in _EQUAL_SHARES:
        reason = f"Moodle has no grade of 1/{keys}. Import it with 'Nearest grade'."
        bank.warn(bank.place_of(item), reason)
