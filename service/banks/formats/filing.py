"""Another system's ids, topics and tags, made to fit ours, with a warning for what is lost."""

import re
import unicodedata
from collections.abc import Sequence

from pydantic import TypeAdapter, ValidationError

from service.banks.models import MOST_TAGS, MOST_TOPIC_CHARACTERS, ItemId

_ITEM_ID = TypeAdapter[str](ItemId)


def item_id(text: str, warnings: list[str]) -> str | None:
    try:
        return _ITEM_ID.validate_python(text) if text else None
    except ValidationError:
        warnings.append(f"Its id, {text[:40]!r}, is too long or has a slash. It was left out.")
        return None


def topic(text: str, warnings: list[str]) -> str | None:
    """Of a long path of categories, the end says most."""
    if len(text) > MOST_TOPIC_CHARACTERS:
        warnings.append(f"Its category was cut to the last {MOST_TOPIC_CHARACTERS} characters.")
    return text[-MOST_TOPIC_CHARACTERS:] or None


def tags(names: Sequence[str], warnings: list[str]) -> list[str] | None:
    kept = list(dict.fromkeys(filter(None, map(_tag, names))))[:MOST_TAGS]
    if set(kept) != {name.lower() for name in names if name}:
        warnings.append(f"Its tags became {kept}: up to {MOST_TAGS}, of a to z, digits and -.")
    return kept or None


def _tag(name: str) -> str:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return "-".join(re.findall(r"[a-z0-9-]+", unaccented))[:40]
