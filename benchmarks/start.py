"""How long a start or a command takes, beside importing FastAPI: python -m benchmarks.start

Each figure is the median of several new processes, run in turn with the peer's. Bytecode
is compiled beforehand, as `pip install` does. A server is ready when `/readyz` replies 200.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

from tests.server import NEURODRILL, Server

ROUNDS = 5
MOST_SECONDS = 60
COMMANDS = (
    "--help",
    "generate neuron-output",
    "generate neuron-output -n 1000",
    "bank export neural-networks --format yaml",
)


def seconds_to_run(*command, environment=None):
    """Wall time and CPU time."""
    start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def is_ready(server):
    address = server.url.removeprefix("http://")
    with suppress(ConnectionError), closing(HTTPConnection(address, timeout=10)) as connection:
        connection.request("GET", "/readyz")
        return connection.getresponse().status == 200
    return False


def serve(folder):
    """Wall time and CPU time until a server is ready, and its resident megabytes. Needs Linux."""
    server = Server(folder)
    start = time.perf_counter()
    server.start()
    try:
        while not is_ready(server):
            if server.process.poll() is not None or time.perf_counter() > start + MOST_SECONDS:
                raise RuntimeError(f"The server did not start:\n{server.log.read_text()}")
            time.sleep(0.005)
        wall = time.perf_counter() - start
        # See proc_pid_stat(5), whose fields count from 1.
        stat = ["", *Path(f"/proc/{server.process.pid}/stat").read_text().split()]
        cpu = (int(stat[14]) + int(stat[15])) / os.sysconf("SC_CLK_TCK")
        return (wall, cpu), int(stat[24]) * resource.getpagesize() / 10**6
    finally:
        server.stop()


def one_round():
    peer = seconds_to_run(sys.executable, "-c", "import fastapi")
    with tempfile.TemporaryDirectory() as folder:
        (first, megabytes), (again, _) = serve(folder), serve(folder)
        run = partial(seconds_to_run, *NEURODRILL, environment=Server(folder).environment)
        commands = [run(*command.split()) for command in COMMANDS]
    return peer, first, again, *commands, megabytes


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as bytecode:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = bytecode
        one_round()
        rounds = [one_round() for _ in range(ROUNDS)]
    *timings, megabytes = zip(*rounds, strict=True)
    peer, *ours = ([median(kind) for kind in zip(*each, strict=True)] for each in timings)
    print("Each cell is neurodrill / `import fastapi`.\n")
    print("| Start | Seconds | CPU seconds |\n|---|---|---|")
    names = ["Ready, on an empty SQLite database", "Ready, a second time"]
    names += [f"`neurodrill {command}`" for command in COMMANDS]
    for name, times in zip(names, ours, strict=True):
        cells = [f"{a:.2f} / {b:.2f} = {a / b:.2f}" for a, b in zip(times, peer, strict=True)]
        print(f"| {name} | {' | '.join(cells)} |")
    print(f"\nA fresh worker holds {median(megabytes):.0f} MB.")
