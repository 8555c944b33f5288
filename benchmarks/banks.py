"""Import large files while a learner answers: python -m benchmarks.banks [--postgres] [FORMAT ...]

Each file goes to a new server with one worker and an empty database, on loopback. The server's
processor time and peak memory are read from Linux's /proc.
"""

import json
import os
import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from http.client import HTTPConnection
from pathlib import Path
from uuid import uuid4

from service import startup
from service.accounts import registry as accounts
from service.accounts.models import SignUp
from service.banks import transfer
from service.banks.models import Item
from service.banks.parsed import ParsedBank
from service.database import Database
from tests.postgres import find_programs, new_database, running_postgres
from tests.server import NEURODRILL, serving

SIZES = (5_000, 50_000)
FORMATS = ("json", "yaml", "gift", "csv", "moodle-xml", "qti")
ADMIN = {"email": "admin@example.com", "password": "a long passphrase"}


def question(n):
    wrong = [{"text": f"{n + k} weights", "why_not": "This counts biases too."} for k in (1, 2, 3)]
    return Item(
        id=f"q{n}",
        topic=f"Unit {n // 1000}",
        stem=f"A layer has {n} inputs and one output. How many weights does it have?",
        options=[{"text": f"{n} weights", "correct": True}, *wrong],
        solution="Each input has one weight for each output.",
    )


def call(connection, path, token="", body=None):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    connection.request("GET" if body is None else "POST", path, json.dumps(body).encode(), headers)
    reply = connection.getresponse()
    assert reply.status < 300, reply.read()
    return json.load(reply)


def join(connection):
    details = ADMIN | {"email": "learner@example.com"}
    call(connection, "/api/v1/accounts", body=details)
    token = call(connection, "/api/v1/tokens", body=details)["access_token"]
    return token, call(connection, "/api/v1/reviews/next", token)["question"]


def upload(connection, token, data, size):
    start = time.perf_counter()
    headers = {"Authorization": f"Bearer {token}"}
    connection.request("POST", "/api/v1/banks/large/imports", data, headers)
    report = json.load(connection.getresponse())
    assert report.get("created") == size, str(report)[:500]
    return time.perf_counter() - start


def answer_until(done, connection, token, asked):
    """The time that each answer took. `call` fails on any that is refused."""
    times = []
    while not done():
        body = {"id": str(uuid4()), "question_id": asked["id"]}
        start = time.perf_counter()
        asked = call(connection, "/api/v1/answers", token, body)["next"]["question"]
        times.append(time.perf_counter() - start)
        time.sleep(0.1)
    return times


def add_admin(url):
    with closing(Database(url)) as database:
        startup.prepare(database, datetime.now(UTC))
        accounts.sign_up(database, SignUp(**ADMIN), "admin", datetime.now(UTC))


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) // 1024


def processor_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def measure(format, size, url, folder):
    data = transfer.export_items(ParsedBank("Large", ""), map(question, range(size)), format).data
    add_admin(url)
    with serving(folder, [*NEURODRILL, "serve"], NEURODRILL_DATABASE_URL=url) as server:
        admin, learner = (HTTPConnection(server.url.removeprefix("http://")) for _ in range(2))
        with closing(admin), closing(learner), ThreadPoolExecutor(1) as thread:
            joined = join(learner)
            token = call(admin, "/api/v1/tokens", body=ADMIN)["access_token"]
            pid, idle = server.process.pid, processor_seconds(server.process.pid)
            importing = thread.submit(upload, admin, token, data, size)
            times = answer_until(importing.done, learner, *joined)
        busy = processor_seconds(pid) - idle
        cells = f"{importing.result():.1f} | {busy:.1f} | {peak_megabytes(pid)} | {len(times)}"
    print(f"| {format} | {size:,} | {len(data) / 1e6:.1f} | {cells} | {max(times):.1f} |")


def run(formats, url_in):
    print("| Format | Questions | File, MB | Wall, s | CPU, s | Peak, MB | Answers | Slowest, s |")
    print("|---|---|---|---|---|---|---|---|")
    for format in formats or FORMATS:
        for size in SIZES:
            with tempfile.TemporaryDirectory() as folder:
                measure(format, size, url_in(folder), folder)


if __name__ == "__main__":
    chosen = [each for each in sys.argv[1:] if each != "--postgres"]
    if "--postgres" in sys.argv:
        with running_postgres(find_programs()) as postgres:
            run(chosen, lambda _: new_database(postgres))
    else:
        run(chosen, lambda folder: f"sqlite:///{folder}/bench.db")
