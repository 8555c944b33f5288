"""A worker's memory under steady use: python -m benchmarks.soak [MINUTES]

Class after class of 32 new learners signs up and answers with no pause, on SQLite.
"""

import sys
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import uvloop

from benchmarks.client import new_learner
from benchmarks.review import ANSWERS_EACH, measure
from benchmarks.servers import start

LEARNERS = 32


def peak_mb(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


if __name__ == "__main__":
    minutes = int(sys.argv[1]) if sys.argv[1:] else 10
    print("| Minute | Answers | Worker, MB | Its peak, MB | Question maker, MB |")
    print("|---|---|---|---|---|")
    with ExitStack() as stack:
        server = start(stack, "sqlite:///bench.db")
        worker, started, answers = psutil.Process(server.process.pid), time.monotonic(), 0
        for minute in range(1, minutes + 1):
            while time.monotonic() - started < 60 * minute:
                uvloop.run(measure(server.url, new_learner, LEARNERS))
                answers += LEARNERS * ANSWERS_EACH
            maker = max(each.memory_info().rss for each in worker.children())
            sizes = (worker.memory_info().rss / 1e6, peak_mb(worker), maker / 1e6)
            print(
                f"| {minute} | {answers:,} | {' | '.join(f'{s:.0f}' for s in sizes)} |", flush=True
            )
