"""Worded families: one true statement among three misconceptions. Each is a file in `worded/`."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import ClassVar, Literal

from question_gen.question import Option, Question
from question_gen.topics import Topic, Track

MOST_DRAWS = 200


@dataclass(frozen=True)
class Truth:
    text: str
    because: str
    subtle: bool = False


@dataclass(frozen=True)
class Misconception:
    id: str
    text: str
    why_not: str
    subtle: bool = False


@dataclass(frozen=True)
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


def load(path: Path) -> WordedFamily:
    data = tomllib.loads(path.read_text("utf-8"))
    return WordedFamily(
        id=path.stem,
        topic=Topic(data["topic"]),
        place=data["place"],
        tracks=tuple(map(Track, data["tracks"])),
        stems=tuple(data["stems"]),
        idea=data["idea"],
        truths=tuple(Truth(**each) for each in data["true"]),
        mistakes=tuple(Misconception(**each) for each in data["false"]),
    )


def ask(family: WordedFamily, tier: int, rng: Random) -> Question:
    """Tier 1 has only plain statements, tier 2 has any, and tier 3 has a subtle key."""
    truths = [each for each in family.truths if tier == 2 or each.subtle == (tier == 3)]
    mistakes = [each for each in family.mistakes if tier > 1 or not each.subtle]
    # Writers qualify what is true, which makes it longer. So its rank by length is drawn first.
    rank, draws = rng.randrange(4), 0
    while draws < MOST_DRAWS:
        draws += 1
        key, wrong = rng.choice(truths), rng.sample(mistakes, 3)
        if sum(len(each.text) < len(key.text) for each in wrong) == rank:
            break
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
        draws=draws,
    )
