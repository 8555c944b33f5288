"""Import and export banks while a learner answers: python -m benchmarks.banks [--help]

Each file goes over REST to a new server with one worker, on loopback, and is
then exported in the same format. The server's peak memory is read from Linux's /proc.
"""

import argparse
import csv
import json
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from http.client import HTTPConnection
from io import BytesIO, StringIO
from itertools import product
from pathlib import Path
from uuid import uuid4

from openpyxl import Workbook

from benchmarks.servers import start
from service import startup
from service.accounts import registry as accounts
from service.accounts.models import SignUp
from service.banks import transfer
from service.banks.models import Item
from service.banks.parsed import ParsedBank
from service.database import Database
from tests.postgres import find_programs, new_database, running_postgres

SIZES = (1_000, 10_000)
FORMATS = ("json", "yaml", "gift", "csv", "xlsx", "moodle-xml", "qti")
LARGEST = ("csv", 50_000)
COLUMNS = "Format | Questions | File, MB | Import, s | Export, s | Peak, MB | Slowest answer, s"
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


def bank_file(size, format):
    if format != "xlsx":
        items = map(question, range(size))
        return transfer.export_items(ParsedBank("Bank", ""), items, format).data
    book, file = Workbook(write_only=True), BytesIO()
    sheet = book.create_sheet()
    for row in csv.reader(StringIO(bank_file(size, "csv").decode("utf-8-sig"))):
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def timed(connection, token, path, data=None):
    started = time.perf_counter()
    headers = {"Authorization": f"Bearer {token}"}
    connection.request("POST" if data else "GET", f"/api/v1/banks/large/{path}", data, headers)
    reply = connection.getresponse()
    body = reply.read()
    assert reply.status == 200, body[:500]
    return f"{time.perf_counter() - started:.2f}", body


def import_and_export(connection, token, data, format, size):
    """The seconds that each took. XLSX is not exported."""
    importing, report = timed(connection, token, "imports", data)
    assert json.loads(report)["created"] == size, report[:500]
    exporting = "" if format == "xlsx" else timed(connection, token, f"export?format={format}")[0]
    return f"{importing} | {exporting}"


def answer_until(done, connection, token, asked):
    """The time that each answer took. `call` fails on any that is refused."""
    times = []
    while not done():
        body = {"id": str(uuid4()), "question_id": asked["id"]}
        started = time.perf_counter()
        asked = call(connection, "/api/v1/answers", token, body)["next"]["question"]
        times.append(time.perf_counter() - started)
        time.sleep(0.1)
    return times


def add_admin(url):
    with closing(Database(url)) as database:
        startup.prepare(database, datetime.now(UTC))
        accounts.sign_up(database, SignUp(**ADMIN), "admin", datetime.now(UTC))


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) // 1024


def measure(format, size, url):
    data = bank_file(size, format)
    add_admin(url)
    with ExitStack() as stack:
        server = start(stack, url)
        admin, learner = (HTTPConnection(server.url.removeprefix("http://")) for _ in range(2))
        with closing(admin), closing(learner), ThreadPoolExecutor(1) as thread:
            joined = join(learner)
            token = call(admin, "/api/v1/tokens", body=ADMIN)["access_token"]
            job = thread.submit(import_and_export, admin, token, data, format, size)
            slowest = max(answer_until(job.done, learner, *joined), default=0)
        cells = f"{job.result()} | {peak_megabytes(server.process.pid)} | {slowest:.2f}"
    print(f"| {format} | {size:,} | {len(data) / 1e6:.1f} | {cells} |", flush=True)


def run(cases, url_in):
    print(f"| {COLUMNS} |\n|{'---|' * len(COLUMNS.split('|'))}")
    for format, size in cases:
        with tempfile.TemporaryDirectory() as folder:
            measure(format, size, url_in(folder))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--formats", nargs="+", choices=FORMATS)
    parser.add_argument("--sizes", nargs="+", type=int)
    parser.add_argument("--postgres", action="store_true")
    given = parser.parse_args()
    cases = list(product(given.formats or FORMATS, given.sizes or SIZES))
    if not (given.formats or given.sizes):
        cases.append(LARGEST)
    if given.postgres:
        with running_postgres(find_programs()) as postgres:
            run(cases, lambda _: new_database(postgres))
    else:
        run(cases, lambda folder: f"sqlite:///{folder}/bench.db")
