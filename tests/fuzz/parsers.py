"""Fuzz every parser, or those named: python -m tests.fuzz.parsers [NAME ...]

Each target's folder gets its tally, the inputs that reached new code, and those that were faults.
"""

import json
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.fuzz.targets import TARGETS

MOST_STARTS = 10
"""A crash or a huge allocation ends the worker. libFuzzer saves the input, and another goes on."""


def fuzz(options, name):
    folder = options.folder / name
    shutil.rmtree(folder / "faults", ignore_errors=True)
    for each in ("corpus", "faults"):
        (folder / each).mkdir(parents=True, exist_ok=True)
    (folder / "tally.json").write_text(json.dumps({"executions": 0, "cpu_seconds": 0}))
    command = [sys.executable, "-m", "tests.fuzz.worker", name, folder, str(options.cpu_seconds)]
    with (folder / "log").open("w") as log:
        starts = (subprocess.run(command, stdout=log, stderr=log) for _ in range(MOST_STARTS))
        deaths = next((n for n, run in enumerate(starts) if run.returncode == 0), MOST_STARTS)
    tally = json.loads((folder / "tally.json").read_text())
    faults = [path for path in (folder / "faults").iterdir() if path.suffix != ".txt"]
    print(
        f"{name}: {tally['executions']:,} inputs in {tally['cpu_seconds']:.0f} CPU s, "
        f"{len(faults)} faults, {deaths} crashes",
        *faults,
        sep="\n  ",
        flush=True,
    )
    return not (faults or deaths)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(TARGETS))
    parser.add_argument("--cpu-seconds", type=float, default=180, help="for each target")
    parser.add_argument("--folder", type=Path, default=Path("build/fuzz"))
    options = parser.parse_args()
    if unknown := set(options.names) - set(TARGETS):
        parser.error(f"There is no target {min(unknown)}. Choose from {', '.join(TARGETS)}.")
    with ThreadPoolExecutor(2) as pool:
        clean = list(pool.map(partial(fuzz, options), options.names or TARGETS))
    sys.exit(0 if all(clean) else 1)


if __name__ == "__main__":
    main()
