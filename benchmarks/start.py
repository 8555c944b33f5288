"""How long a start takes, beside importing FastAPI: python -m benchmarks.start

Each figure is the median wall time of several new processes, run in turn with the peer's. Bytecode
is compiled beforehand, as `pip install` does. A server is ready when `/readyz` replies 200.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

from tests.server import NEURODRILL, Server

ROUNDS = 5
MOST_SECONDS = 60


def seconds_to_run(*command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def is_ready(server):
    address = server.url.removeprefix("http://")
    with suppress(ConnectionError), closing(HTTPConnection(address, timeout=10)) as connection:
        connection.request("GET", "/readyz")
        return connection.getresponse().status == 200
    return False


def serve(folder):
    """Seconds until a server is ready, and its resident megabytes then, as Linux reports them."""
    server = Server(folder)
    start = time.perf_counter()
    server.start()
    try:
        while not is_ready(server):
            if server.process.poll() is not None or time.perf_counter() > start + MOST_SECONDS:
                raise RuntimeError(f"The server did not start:\n{server.log.read_text()}")
            time.sleep(0.005)
        seconds = time.perf_counter() - start
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        return seconds, int(re.search(r"VmRSS:\s+(\d+)", status)[1]) * 1024 / 10**6
    finally:
        server.stop()


def one_round():
    peer = seconds_to_run(sys.executable, "-c", "import fastapi")
    usage = seconds_to_run(*NEURODRILL, "--help")
    with tempfile.TemporaryDirectory() as folder:
        (first, megabytes), (again, _) = serve(folder), serve(folder)
    return peer, usage, first, again, megabytes


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as bytecode:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = bytecode
        one_round()
        rounds = [one_round() for _ in range(ROUNDS)]
    peer, *ours, megabytes = map(median, zip(*rounds, strict=True))
    print(f"| Start | Seconds | As a multiple of `import fastapi`, {peer:.2f} s |\n|---|---|---|")
    names = "`neurodrill --help`", "Ready, on an empty SQLite database", "Ready, a second time"
    for name, seconds in zip(names, ours, strict=True):
        print(f"| {name} | {seconds:.2f} | {seconds / peer:.2f} |")
    print(f"\nA fresh worker holds {megabytes:.0f} MB.")
