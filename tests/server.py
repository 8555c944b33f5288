"""A real `neurodrill serve`, in its own process on loopback."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2

from tests.postgres import free_port

NEURODRILL = [sys.executable, "-m", "service"]


class Server:
    """It keeps its port and its log when it is started again."""

    def __init__(self, folder, command=(*NEURODRILL, "serve"), **environment):
        port = free_port()
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("NEURODRILL_")}
        home = {"HOME": str(folder), "XDG_DATA_HOME": str(folder)}
        self.environment = inherited | home | environment
        self.url, self.log = f"http://127.0.0.1:{port}", Path(folder, "server.log")
        self.command = [*command, "--port", str(port)]
        self.log.write_text("")

    def start(self):
        with self.log.open("a") as output:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.log.parent,
                env=self.environment,
                stdout=output,
                stderr=subprocess.STDOUT,
            )

    def wait_until_up(self):
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx2.TransportError):
                # Plain HTTP: loading certificates for each try would starve the server.
                return httpx2.get(f"{self.url}/healthz", trust_env=False, verify=False)
            time.sleep(0.05)
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        self.process.wait(30)


@contextmanager
def serving(folder, command=(*NEURODRILL, "serve"), **environment):
    server = Server(folder, command, **environment)
    server.start()
    try:
        server.wait_until_up()
        yield server
    finally:
        server.stop()
