"""Every mistake: what a learner calls it, and which of a family's is met first."""

import tomllib
from pathlib import Path

from question_gen.families import COMPUTED, FAMILIES
from question_gen.statements import Misconception

NAMES: dict[str, str] = tomllib.loads(
    Path(__file__).with_name("mistake_names.toml").read_text("utf-8")
)

_BELIEFS = {
    each.id: f"Believing “{each.text.removesuffix('.')}”"
    for family in FAMILIES.values()
    for each in family.mistakes
    if isinstance(each, Misconception)
}


def name_of(mistake: str) -> str:
    """Plain text. A mistake that only an admin's item has is named after its id."""
    return NAMES.get(mistake) or _BELIEFS.get(mistake) or mistake.replace("-", " ").capitalize()


def opening_mistakes(family_id: str | None) -> tuple[str, ...]:
    """What a learner's first question from a family tempts: the commonest mistake in it.

    Left to chance, a learner could make that mistake for a day or two without being offered it.
    """
    family = COMPUTED.get(family_id or "")
    return (next(each.id for each in family.mistakes if not each.rare),) if family else ()
