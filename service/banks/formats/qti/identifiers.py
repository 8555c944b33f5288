"""Which identifiers in a QTI file can be trusted to name one question."""

import re

# Fields of our own in an item's metadata, which other systems ignore.
ID_FIELD, TOPIC_FIELD, TAGS_FIELD = "neurodrill_id", "neurodrill_topic", "neurodrill_tags"

_GENERATED = re.compile(r"[0-9a-f]{24}|[0-9a-f]{8}(-[0-9a-f]{4}){3}", re.IGNORECASE)


def lasting(ident: str) -> str:
    """A hash or UUID. Another file's "item_1" would overwrite this file's in the same bank."""
    return ident if _GENERATED.search(ident) else ""
