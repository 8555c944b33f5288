"""How long a question takes to make, beside an empty FastAPI endpoint timed in the same run.

    python -m benchmarks.generation [FAMILY ...] [-n N]

Times are CPU time, so that other work on the machine disturbs them little. The endpoint is a plain
`def` that is called through ASGI, with no socket and no client.
"""

import argparse
import asyncio
from statistics import median
from time import process_time

from fastapi import FastAPI

from question_gen import COMPUTED, FAMILIES, TIERS, generate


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


def report(family_id: str, size: int, empty_call_seconds: float) -> float:
    start = process_time()
    for tier in TIERS:
        generate(FAMILIES[family_id], seed=0, tier=tier)
    warm = process_time()
    for seed in range(size):
        generate(FAMILIES[family_id], seed)
    seconds = (process_time() - warm) / size
    print(
        f"{family_id}: {seconds * 1000:.2f} ms a question, {seconds / empty_call_seconds:.0f} × "
        f"the empty call; {(warm - start) / len(TIERS):.2f} s for the first of each tier"
    )
    return seconds / empty_call_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("families", nargs="*", metavar="FAMILY", help="default: the computed ones")
    parser.add_argument("-n", type=int, default=200, help="questions to time in each family")
    arguments = parser.parse_args()
    if unknown := set(arguments.families) - set(FAMILIES):
        parser.error(f"no family {', '.join(sorted(unknown))}. Choose from {', '.join(FAMILIES)}.")
    if arguments.n < 1:
        parser.error("-n leaves nothing to time. Give at least 1.")
    empty_call_seconds = asyncio.run(seconds_per_empty_call(3000))
    print(f"empty endpoint: {empty_call_seconds * 1000:.3f} ms a call")
    costs = [report(id, arguments.n, empty_call_seconds) for id in arguments.families or COMPUTED]
    print(f"in empty calls: median {median(costs):.0f}, slowest {max(costs):.0f}")


if __name__ == "__main__":
    main()
