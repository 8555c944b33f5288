"""Which items generate their questions."""

from collections.abc import Mapping
from typing import Any

from question_gen import FAMILIES, AnyFamily


def family_of(content: Mapping[str, Any]) -> AnyFamily | None:
    """The generator behind an item's content, or None for a fixed question."""
    return FAMILIES[content["family"]] if content.get("family") else None
