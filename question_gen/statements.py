"""Worded families: one true statement among three misconceptions. Each is a file in `worded/`."""

import tomllib
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Literal

from question_gen.question import Option, Question
from question_gen.topics import Topic, Track

_BALANCING_ROUNDS = 100


@dataclass(frozen=True)
class Truth:
    text: str
    because: str
    subtle: bool = False
    opposes: tuple[str, ...] = ()
    """Misconceptions that flatly deny it, and so are not offered with it.

    Such a pair would show that one of the two is the key.
    """


@dataclass(frozen=True)
class Misconception:
    id: str
    text: str
    why_not: str
    subtle: bool = False


@dataclass(frozen=True, eq=False)  # As a cache's key, it is then not hashed statement by statement.
class WordedFamily:
    kind: ClassVar[Literal["worded"]] = "worded"

    id: str
    topic: Topic
    place: int
    tracks: tuple[Track, ...]
    stems: tuple[str, ...]
    idea: str
    """What to think about. It is the hint, and opens the solution."""
    truths: tuple[Truth, ...]
    mistakes: tuple[Misconception, ...]


class MalformedFamily(ValueError):
    """A worded family's file cannot be used. The message names the file and the field."""


def load(path: Path) -> WordedFamily:
    try:
        family = _read(path.stem, tomllib.loads(path.read_text("utf-8")))
        _check_pools(family)
    except KeyError as field:
        raise MalformedFamily(f"{path.name}: {field} is missing.") from None
    except (TypeError, ValueError) as fault:
        raise MalformedFamily(f"{path.name}: {fault}") from fault
    return family


def can_offer(family: WordedFamily, tier: int, tempt: tuple[str, ...]) -> bool:
    groups, _ = _option_sets(family, tier, tempt)
    return bool(groups)


def ask(family: WordedFamily, tier: int, rng: Random, tempt: tuple[str, ...] = ()) -> Question:
    """Tier 1 has only plain statements, tier 2 has any, and tier 3 has a subtle key."""
    groups, weights = _option_sets(family, tier, tempt)
    key, wrong = rng.choice(rng.choices(groups, weights)[0])
    options = [
        Option(key.text, value=None, correct=True),
        *(Option(each.text, None, False, (each.id,), each.why_not) for each in wrong),
    ]
    return Question(
        family=family.id,
        tier=tier,
        givens={},
        stem=rng.choice(family.stems),
        options=tuple(rng.sample(options, 4)),
        solution=f"1. {family.idea}\n2. {key.text} {key.because}",
        hints=(f"1. {family.idea}",),
    )


_OptionSet = tuple[Truth, tuple[Misconception, ...]]


@cache
def _option_sets(
    family: WordedFamily, tier: int, tempt: tuple[str, ...]
) -> tuple[list[list[_OptionSet]], list[float]]:
    """Every set of options that offers `tempt`, grouped by key and rank by length, and weights.

    Writers qualify what is true, which makes it longer. So the weights make the four ranks
    equally likely, as far as they can while every key stays equally likely.
    """
    truths = [each for each in family.truths if tier == 2 or each.subtle == (tier == 3)]
    mistakes = [each for each in family.mistakes if tier > 1 or not each.subtle]
    groups: defaultdict[tuple[int, int], list[_OptionSet]] = defaultdict(list)
    for index, key in enumerate(truths):
        for wrong in combinations((each for each in mistakes if each.id not in key.opposes), 3):
            if {each.id for each in wrong}.issuperset(tempt):
                rank = sum(len(each.text) < len(key.text) for each in wrong)
                groups[rank, index].append((key, wrong))
    weights = {group: float(len(sets)) for group, sets in groups.items()}
    for axis in (0, 1) * _BALANCING_ROUNDS:
        totals: defaultdict[int, float] = defaultdict(float)
        for group, weight in weights.items():
            totals[group[axis]] += weight
        weights = {group: weight / totals[group[axis]] for group, weight in weights.items()}
    return list(groups.values()), list(weights.values())


def _read(id: str, data: dict[str, Any]) -> WordedFamily:
    return WordedFamily(
        id=id,
        topic=Topic(data["topic"]),
        place=data["place"],
        tracks=tuple(map(Track, data["tracks"])),
        stems=tuple(data["stems"]),
        idea=data["idea"],
        truths=tuple(
            Truth(**each | {"opposes": tuple(each.get("opposes", ()))}) for each in data["true"]
        ),
        mistakes=tuple(Misconception(**each) for each in data["false"]),
    )


def _check_pools(family: WordedFamily) -> None:
    if {each.subtle for each in family.truths} != {False, True}:
        raise ValueError("[[true]] needs a plain statement for tier 1 and a subtle one for tier 3.")
    texts = [each.text for each in family.truths] + [each.text for each in family.mistakes]
    for field, values in (("text", texts), ("id", [each.id for each in family.mistakes])):
        [(value, count)] = Counter(values).most_common(1)
        if count > 1:
            raise ValueError(f"two statements have the `{field}` {value!r}.")
    ids = {each.id for each in family.mistakes}
    plain = {each.id for each in family.mistakes if not each.subtle}
    for n, truth in enumerate(family.truths, start=1):
        if unknown := set(truth.opposes) - ids:
            raise ValueError(f"`opposes` in [[true]] {n} has the unknown id {min(unknown)!r}.")
        if len(plain - set(truth.opposes)) < 3:
            raise ValueError(f"[[false]] needs three plain statements to offer with [[true]] {n}.")
