"""How often the profile accuses a guesser, and how soon it catches a learner who drops the bias.

    python -m benchmarks.habits [-n LEARNERS]

Simulated learners study the built-in families through the real scheduler, on generated questions.
"""

import argparse
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import cache, partial
from itertools import count, islice
from random import Random
from statistics import median

from question_gen import FAMILIES, generate
from question_gen.catalogue import opening_mistakes
from service.mistakes.profile import Answer, Tally, evidence_needed, profile
from service.scheduling import cards, grades, queue
from service.scheduling.entries import Entry, Pace

SYLLABUS = list(FAMILIES.values())
QUESTIONS_PER_TIER = 16
HABIT = ("drop-bias",)

Offer = tuple[str, ...]
Learner = Callable[[list[Offer], Random], Offer]


@cache
def offers(item: int, tier: int, seed: int, tempt: Offer) -> list[Offer]:
    return [option.mistakes for option in generate(SYLLABUS[item], seed, tier, tempt).options]


def guesser(options: list[Offer], rng: Random) -> Offer:
    return rng.choice(options)


def dropper(accuracy: float, options: list[Offer], rng: Random) -> Offer:
    if HABIT in options:
        return HABIT
    return () if rng.random() < accuracy else rng.choice([each for each in options if each])


def study(learner: Learner, rng: Random) -> Iterator[Answer]:
    """Day after day, each to the end of its queue."""
    deck: dict[int, cards.Card] = {}
    last_chosen: dict[int, Offer] = {}

    for today in (date(2030, 1, 1) + timedelta(days) for days in count()):
        entries = [
            Entry(item, 1, family.topic, deck.get(item)) for item, family in enumerate(SYLLABUS)
        ]
        day = queue.build(entries, Pace(new_per_day=20, reviews_per_day=200), today)
        waiting = deque(entry.item_id for entry in day.reviews + day.new)
        while waiting:
            item = waiting.popleft()
            tier = deck[item].tier if item in deck else 1
            tempt = last_chosen.get(item, opening_mistakes(SYLLABUS[item].id))
            # One follow-up of each kind is enough, and there are thousands of kinds.
            seed = 0 if tempt and tempt != HABIT else rng.randrange(QUESTIONS_PER_TIER)
            options = offers(item, tier, seed, tempt)
            chosen = last_chosen[item] = learner(options, rng)
            yield Answer(options, chosen)
            grade = grades.WRONG if chosen else grades.RIGHT[None]
            deck[item] = cards.answer(deck.get(item), grade, today)
            if chosen:
                waiting.append(item)


def first_habit(answers: Iterator[Answer], most: int) -> tuple[float, str | None]:
    """When a learner who looks after every answer first sees a habit, and which."""
    tallies: defaultdict[str, Tally] = defaultdict(Tally)
    for number, answer in enumerate(islice(answers, most), start=1):
        for mistake in answer.offered():
            tallies[mistake].add(answer, mistake, evidence_needed(number))
            if tallies[mistake].habit:
                return number, mistake
    return float("inf"), None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=1000, help="learners of each kind")
    seeds = range(parser.parse_args().n)
    for accuracy in (1, 0.75, 0.25):
        learner = partial(dropper, accuracy)
        profiles = (profile(list(islice(study(learner, Random(seed)), 30))) for seed in seeds)
        on_top = sum(next(iter(each)) == HABIT[0] for each in profiles) / len(seeds)
        caught = [first_habit(study(learner, Random(seed)), 300) for seed in seeds]
        print(
            f"Drops the bias, otherwise {accuracy:.0%} right: on top after 30 answers "
            f"{on_top:.1%}, a habit after a median of {median(when for when, _ in caught)}, "
            f"another habit first {sum(id not in (*HABIT, None) for _, id in caught)}",
            flush=True,
        )
    accused = [first_habit(study(guesser, Random(seed)), 1000)[0] for seed in seeds]
    for most in (30, 300, 1000):
        print(f"Guessers accused within {most}: {sum(at <= most for at in accused)}/{len(seeds)}")


if __name__ == "__main__":
    main()
