"""One module for each family. A module added here is found, with no change elsewhere."""

from importlib import import_module
from pkgutil import walk_packages

from question_gen.family import Family
from question_gen.topics import Topic


def _discover() -> dict[str, type[Family]]:
    for module in walk_packages(__path__, f"{__name__}."):
        import_module(module.name)
    found = sorted(Family.__subclasses__(), key=lambda family: list(Topic).index(family.topic))
    return {family.id: family for family in found}


FAMILIES = _discover()
"""By id, in teaching order."""
