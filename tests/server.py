"""A real `neurodrill serve`, in its own process on loopback."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx2

from tests.postgres import free_port

NEURODRILL = [sys.executable, "-m", "service"]


@dataclass
class Server:
    url: str
    log: Path
    process: subprocess.Popen
    environment: dict


@contextmanager
def serving(folder, command=(*NEURODRILL, "serve"), **environment):
    port, log = free_port(), Path(folder, "server.log")
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("NEURODRILL_")}
    environment = inherited | {"HOME": str(folder), "XDG_DATA_HOME": str(folder)} | environment
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "--port", str(port)],
            cwd=folder,
            env=environment,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        server = Server(f"http://127.0.0.1:{port}", log, process, environment)
        _wait_for(server)
        yield server
    finally:
        process.terminate()
        process.wait(30)


def _wait_for(server):
    deadline = time.monotonic() + 60
    while server.process.poll() is None and time.monotonic() < deadline:
        with suppress(httpx2.TransportError):
            return httpx2.get(f"{server.url}/healthz", trust_env=False)
        time.sleep(0.05)
    raise AssertionError(f"The server did not start:\n{server.log.read_text()}")
