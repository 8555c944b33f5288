"""Answer and get the next question over HTTP, beside the baseline: python -m benchmarks.review

Each server has one worker, on loopback. Learners pick options at random with no pause, so three
answers in four are wrong, and their card's next question must offer the same mistake. Every run has
new learners. A first class is the first that its server has had, either straight after its start or
once it has stocked its pool. Between runs it finishes making what it ordered. Rate limits are off.
"""

import argparse
import asyncio
import sys
import time
from contextlib import ExitStack
from random import Random
from statistics import median, quantiles
from uuid import uuid4

import uvloop

from benchmarks.client import connected, new_learner
from benchmarks.servers import databases, settle, start

ANSWERS_EACH = 150
BASELINE = [sys.executable, "-m", "uvicorn", "--factory", "benchmarks.baseline:create_app"]


async def new_baseline_learner(url):
    async with connected(url, str(uuid4())) as client:
        await client.call("/users", {})
        return client.token


async def review(url, token, rng, count=ANSWERS_EACH):
    """The milliseconds that each answer took."""
    times = []
    async with connected(url, token) as client:
        question = (await client.call("/reviews/next"))["question"]
        while question and len(times) < count:
            body = {
                "id": uuid4(),
                "question_id": question["id"],
                "option_ids": [rng.choice("abcd")],
            }
            start = time.perf_counter()
            question = (await client.call("/answers", body))["next"]["question"]
            times.append(1000 * (time.perf_counter() - start))
    return times


async def measure(url, join, learners):
    """Answers a second, and the median and 99th percentile of their times."""
    tokens = [await join(url) for _ in range(learners)]
    start = time.perf_counter()
    by_learner = await asyncio.gather(*(review(url, token, Random()) for token in tokens))
    seconds, times = time.perf_counter() - start, [each for own in by_learner for each in own]
    return len(times) / seconds, median(times), quantiles(times, n=100)[-1]


def compare(name, new_url, rounds):
    def row(learners, who, rounds):
        runs = []
        for _ in range(rounds):
            runs.append(uvloop.run(measure(ours.url, new_learner, learners)))
            settle(ours)
            runs.append(uvloop.run(measure(theirs.url, new_baseline_learner, learners)))
        a, b = ([median(each) for each in zip(*runs[n::2], strict=True)] for n in (0, 1))
        cells = [
            f"{x:,.{d}f} / {y:,.{d}f} = {x / y:.2f}"
            for x, y, d in zip(a, b, (0, 1, 0), strict=True)
        ]
        print(f"| {name} | {learners} | {who} | {' | '.join(cells)} |", flush=True)

    with ExitStack() as stack:
        theirs = start(stack, new_url(), settled=False, command=BASELINE)
        ours = start(stack, new_url(), settled=False)
        row(32, "A first class, straight after the start", 1)
        ours = start(stack, new_url())
        row(32, "A first class", 1)
        row(32, "Later classes", rounds)
        row(1, "Later", 3 * rounds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="of later classes; the median counts")
    rounds = parser.parse_args().rounds
    print("Each cell is neurodrill / baseline.\n")
    print("| Database | Learners | Who | Answers a second | Median, ms | p99, ms |")
    print("|---|---|---|---|---|---|")
    for name, new_url in databases():
        compare(name, new_url, rounds)
