"""One module for each family. A module added here is found, with no change elsewhere."""

from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from question_gen.family import Family
from question_gen.topics import Topic


def _discover() -> dict[str, type[Family]]:
    for module in walk_packages(__path__, f"{__name__}."):
        import_module(module.name)
    # Families that share code may share a base class, which has no id of its own.
    found = [family for family in _descendants(Family) if "id" in vars(family)]
    found.sort(key=lambda family: list(Topic).index(family.topic))
    by_id = {family.id: family for family in found}
    if clashes := [family.__name__ for family in found if by_id[family.id] is not family]:
        raise ValueError(f"{', '.join(clashes)}: another family has this id. Choose a new one.")
    return by_id


def _descendants(base: Any) -> list[type[Family]]:
    return [each for child in base.__subclasses__() for each in (child, *_descendants(child))]


FAMILIES = _discover()
"""By id, in teaching order."""
