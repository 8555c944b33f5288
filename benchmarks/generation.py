"""How long a question takes to make, beside an empty FastAPI endpoint timed in the same run.

    python -m benchmarks.generation [FAMILY ...] [-n N] [--each]

Times are CPU time, so that other work on the machine disturbs them little. The endpoint is a plain
`def` that is called through ASGI, with no socket and no client. A family's cost is its mean over N
seeds, with the tiers in turn, once it has made a question of each tier.
"""

import argparse
import asyncio
from collections.abc import Callable
from statistics import median
from time import process_time

from fastapi import FastAPI

from question_gen import COMPUTED, FAMILIES, TIERS, generate
from question_gen.catalogue import opening_mistakes
from service.study.rendering import render_item

Maker = Callable[[str, int, int], object]

WORK: dict[str, Maker] = {
    "Generated": lambda id, tier, seed: generate(FAMILIES[id], seed, tier),
    "Generated and rendered": lambda id, tier, seed: render_item({"family": id}, tier, seed),
    "The same, tempting a mistake": lambda id, tier, seed: render_item(
        {"family": id}, tier, seed, opening_mistakes(id)
    ),
}


async def seconds_per_empty_call(calls: int) -> float:
    app = FastAPI()
    app.get("/")(lambda: None)
    request = {"type": "http", "method": "GET", "path": "/", "query_string": b"", "headers": []}

    async def receive() -> dict[str, object]:
        return {"type": "http.request"}

    async def send(message: dict[str, object]) -> None:
        if message.get("status", 200) != 200:
            raise RuntimeError(f"The empty endpoint replied {message['status']}.")

    await app(dict(request), receive, send)  # the first call builds the middleware
    start = process_time()
    for _ in range(calls):
        await app(dict(request), receive, send)
    return (process_time() - start) / calls


def seconds_per_question(make: Maker, family_id: str, seeds: range) -> float:
    start = process_time()
    for seed in seeds:
        make(family_id, TIERS[seed % len(TIERS)], seed)
    return (process_time() - start) / len(seeds)


def measure(family_id: str, size: int) -> dict[str, float]:
    """Seconds for each kind of work. No two share a seed, so none finds its texts in a cache."""
    *_, tempting = WORK.values()
    first = seconds_per_question(tempting, family_id, range(-len(TIERS), 0))
    return {
        name: seconds_per_question(make, family_id, range(n * size, (n + 1) * size))
        for n, (name, make) in enumerate(WORK.items())
    } | {"The same, a process's first of a tier": first}


def report(seconds: dict[str, dict[str, float]], empty_call_seconds: float, each: bool) -> None:
    def cell(seconds: float) -> str:
        return f"{seconds * 1000:.2f} ms = {seconds / empty_call_seconds:.1f}"

    print(f"Each cell is a time, and so many empty calls of {empty_call_seconds * 1000:.3f} ms.\n")
    names = list(next(iter(seconds.values())))
    if each:
        print(f"| Family | {' | '.join(names)} |\n|{'---|' * (len(names) + 1)}")
        for id, times in seconds.items():
            print(f"| `{id}` | {' | '.join(map(cell, times.values()))} |")
        print()
    computed = [id for id in seconds if id in COMPUTED]
    print(f"| Question | Median of {len(seconds)} families | Of the computed ones | Slowest |")
    print("|---|---|---|---|")
    for name in names:
        times = {id: seconds[id][name] for id in seconds}
        slowest = max(times, key=times.__getitem__)
        print(
            f"| {name} | {cell(median(times.values()))} "
            f"| {cell(median(times[id] for id in computed)) if computed else ''} "
            f"| {cell(times[slowest])}, `{slowest}` |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("families", nargs="*", metavar="FAMILY", help="default: all")
    parser.add_argument("-n", type=int, default=120, help="questions to time in each family")
    parser.add_argument("--each", action="store_true", help="print a row for each family too")
    arguments = parser.parse_args()
    if unknown := set(arguments.families) - set(FAMILIES):
        parser.error(f"no family {', '.join(sorted(unknown))}. Choose from {', '.join(FAMILIES)}.")
    if arguments.n < 1:
        parser.error("-n leaves nothing to time. Give at least 1.")
    empty_call_seconds = asyncio.run(seconds_per_empty_call(3000))
    seconds = {id: measure(id, arguments.n) for id in arguments.families or FAMILIES}
    report(seconds, empty_call_seconds, arguments.each)


if __name__ == "__main__":
    main()
