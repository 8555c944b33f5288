"""The servers that benchmarks time. Each has one worker, on loopback."""

import tempfile
import time

import psutil

from tests.postgres import find_programs, new_database, running_postgres
from tests.server import serving


def start(stack, url, settled=True, **options):
    """Unless told otherwise, it is left alone until it has stocked its pool."""
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    settings = {"NEURODRILL_DATABASE_URL": url, "NEURODRILL_RATE_LIMITS": "off"}
    server = stack.enter_context(serving(folder, **options, **settings))
    if settled:
        time.sleep(2)  # it begins after one
        settle(server)
    return server


def settle(server):
    """Wait until it has made the questions that it ordered, so that they cost its peer nothing."""
    worker = psutil.Process(server.process.pid)
    while sum(each.cpu_percent(0.3) for each in (worker, *worker.children())) > 10:
        pass


def databases():
    """Each kind's name, and a function that gives the URL of an empty one."""
    yield "SQLite", lambda: "sqlite:///bench.db"
    if programs := find_programs():
        with running_postgres(programs) as postgres:
            yield "Postgres", lambda: new_database(postgres).replace(":", "+psycopg:", 1)
