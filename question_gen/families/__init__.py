"""Every family. A module added below here, or a file in `worded/`, is found by itself."""

from collections import Counter
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from typing import Any

from question_gen import statements
from question_gen.family import Family
from question_gen.statements import WordedFamily
from question_gen.topics import Topic

AnyFamily = type[Family] | WordedFamily


def _discover() -> dict[str, AnyFamily]:
    for module in walk_packages(__path__, f"{__name__}."):
        import_module(module.name)
    # Families that share code may share a base class, which has no id of its own.
    found: list[AnyFamily] = [family for family in _descendants(Family) if "id" in vars(family)]
    found += map(statements.load, Path(__file__).parents[1].glob("worded/*.toml"))
    found.sort(key=lambda family: (list(Topic).index(family.topic), family.place, family.id))
    if clashes := [id for id, count in Counter(each.id for each in found).items() if count > 1]:
        raise ValueError(f"{', '.join(clashes)}: another family has this id. Choose a new one.")
    return {family.id: family for family in found}


def _descendants(base: Any) -> list[type[Family]]:
    return [each for child in base.__subclasses__() for each in (child, *_descendants(child))]


FAMILIES = _discover()
"""By id, in teaching order."""

COMPUTED = {id: each for id, each in FAMILIES.items() if not isinstance(each, WordedFamily)}


def family_named(name: str) -> AnyFamily:
    """The family with this id, in any letter case."""
    if family := FAMILIES.get(name.lower()):
        return family
    close = "".join(f" Did you mean {each}?" for each in get_close_matches(name, FAMILIES, n=1))
    raise ValueError(f"There is no family {name!r}.{close} `neurodrill families` lists them.")
