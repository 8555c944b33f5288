"""Answer and get the next question over HTTP, beside the baseline: python -m benchmarks.review

Each server has one worker and an empty database, on loopback. Every learner keeps saying "I don't
know", so every reply carries a question that they have not met.
"""

import json
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from statistics import median, quantiles
from uuid import uuid4

from tests.postgres import find_programs, new_database, running_postgres
from tests.server import NEURODRILL, serving

ANSWERS = 1600
BASELINE = [sys.executable, "-m", "uvicorn", "--factory", "benchmarks.baseline:create_app"]


def call(connection, path, token="", body=None):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    connection.request("GET" if body is None else "POST", path, json.dumps(body).encode(), headers)
    reply = connection.getresponse()
    assert reply.status < 300, reply.read()
    return json.load(reply)


def join_neurodrill(connection):
    details = {"email": f"{uuid4()}@example.com", "password": "a long passphrase"}
    call(connection, "/api/v1/accounts", body=details)
    token = call(connection, "/api/v1/tokens", body=details)["access_token"]
    return token, call(connection, "/api/v1/reviews/next", token)["question"]


def join_baseline(connection):
    token = str(uuid4())
    return token, call(connection, "/users", token, {})["question"]


def measure(command, join, url, learners):
    """Answers a second, and the median and 99th percentile of their times in milliseconds."""

    def connect():
        return closing(HTTPConnection(server.url.removeprefix("http://")))

    def review(learner):
        token, question = learner
        times = []
        with connect() as connection:
            for _ in range(ANSWERS // max(learners, 4)):
                body = {"id": str(uuid4()), "question_id": question["id"]}
                start = time.perf_counter()
                question = call(connection, "/api/v1/answers", token, body)["next"]["question"]
                times.append(1000 * (time.perf_counter() - start))
        return times

    with (
        tempfile.TemporaryDirectory() as folder,
        serving(folder, command, NEURODRILL_DATABASE_URL=url) as server,
    ):
        with connect() as connection:
            joined = [join(connection) for _ in range(learners)]
        start = time.perf_counter()
        with ThreadPoolExecutor(learners) as threads:
            times = [each for learner in threads.map(review, joined) for each in learner]
        return (
            len(times) / (time.perf_counter() - start),
            median(times),
            quantiles(times, n=100)[-1],
        )


def compare(name, new_url):
    for learners in (1, 32):
        ours = measure([*NEURODRILL, "serve"], join_neurodrill, new_url(), learners)
        theirs = measure(BASELINE, join_baseline, new_url(), learners)
        cells = [f"{a:.1f} / {b:.1f} = {a / b:.2f}" for a, b in zip(ours, theirs, strict=True)]
        print(f"| {name} | {learners} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    print("Each cell is neurodrill / baseline.\n")
    print(
        "| Database | Learners | Answers a second | Median, ms | p99, ms |\n|---|---|---|---|---|"
    )
    compare("SQLite", lambda: "sqlite:///bench.db")
    if programs := find_programs():
        with running_postgres(programs) as postgres:
            compare("Postgres", lambda: new_database(postgres).replace(":", "+psycopg:", 1))
