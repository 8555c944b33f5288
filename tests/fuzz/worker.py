"""Fuzzes one target under Atheris until its tally shows enough CPU time. A fault is saved."""

import json
import os
import resource
import signal
import sys
import time
import traceback
from importlib import import_module
from pathlib import Path
from random import Random

import atheris

from tests.fuzz.mutation import mutated

MOST_GROWTH_BYTES = 5000
HANG_CPU_SECONDS = 5
MOST_MEGABYTES = 500
_OURS = ["service", "question_gen"]


class Hang(BaseException):
    """Not an Exception, which a parser might catch."""


class Fuzzer:
    def __init__(self, target, folder, cpu_seconds):
        self.target, self.folder, self.cpu_seconds = target, folder, cpu_seconds
        self.tally = json.loads((folder / "tally.json").read_text())
        self.counted_to = time.process_time()

    def try_input(self, data):
        signal.setitimer(signal.ITIMER_PROF, HANG_CPU_SECONDS)
        try:
            self.target.call(data)
        except (Exception, Hang) as fault:
            self._save(data, fault)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        self.tally["executions"] += 1
        if time.process_time() - self.counted_to > 1:
            self._count_time()

    def _save(self, data, fault):
        """The shortest input is kept for each kind of error and line of ours."""
        frames = traceback.extract_tb(fault.__traceback__)
        last = [each for each in frames if Path(each.filename).is_relative_to(Path.cwd())]
        last = [each for each in last if ".venv" not in each.filename and each.name != "_hang"][-1]
        name = f"{type(fault).__name__}-{Path(last.filename).stem}-{last.lineno}"
        path = self.folder / "faults" / name
        if not path.exists() or len(data) < path.stat().st_size:
            path.write_bytes(data)
            path.with_suffix(".txt").write_text(ascii(fault) + "\n" + "".join(frames.format()))

    def _count_time(self):
        now = time.process_time()
        self.tally["cpu_seconds"] += now - self.counted_to
        self.counted_to = now
        (self.folder / "tally.json").write_text(json.dumps(self.tally))
        if self.tally["cpu_seconds"] >= self.cpu_seconds:
            os._exit(0)  # libFuzzer's own limit is on the clock, which a busy machine would cheat


def _hang(*_):
    raise Hang


def _mutate(data, most_bytes, seed):
    rng = Random(seed)
    if rng.random() < 0.5:
        return mutated(data, rng)[:most_bytes]
    return atheris.Mutate(data, most_bytes)


def main(name, folder, cpu_seconds):
    with atheris.instrument_imports(include=_OURS, exclude=["question_gen.families"]):
        target = import_module("tests.fuzz.targets").TARGETS[name]
        for number, seed in enumerate(seeds := target.seeds()):
            (folder / "corpus" / f"seed-{number}").write_bytes(seed)
            target.call(seed)  # a format's module is imported when it is first needed
    signal.signal(signal.SIGPROF, _hang)
    # A loop in compiled code never sees that signal.
    resource.setrlimit(resource.RLIMIT_CPU, (int(cpu_seconds) + 60,) * 2)
    options = [
        f"-max_len={max(map(len, seeds)) + MOST_GROWTH_BYTES}",
        f"-rss_limit_mb={MOST_MEGABYTES}",
        f"-artifact_prefix={folder}/faults/",
        "-report_slow_units=100000",
    ]
    fuzzer = Fuzzer(target, folder, cpu_seconds)
    atheris.Setup(
        [name, *options, str(folder / "corpus")], fuzzer.try_input, custom_mutator=_mutate
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), float(sys.argv[3]))
