"""Storage and speed as the log grows tenfold: python -m benchmarks.growth [--postgres] [--small]

Each database has its own server, with one worker, on loopback. The sizes take turns, so that noise
falls on all alike. SQLite's files are built once, in minutes, and kept in build/growth (3 GB).
`--small` has a tenth of the learners. Postgres's databases are multiplied for each run.
"""

import shutil
import sqlite3
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median
from uuid import uuid4

from sqlalchemy import select

from benchmarks import crowd
from benchmarks.banks import ADMIN, call
from benchmarks.servers import start
from service.backups import operations
from service.banks.built_in import SLUG
from service.database import Database
from service.study.making import edition
from service.tables import accounts, questions
from tests.postgres import find_programs, new_database, running_postgres

KEPT = Path("build/growth").resolve()
LEARNERS = (100, 1000) if "--small" in sys.argv else (1000, 10_000)
CARDS = (100, 10_000)
SITTINGS, ANSWERS_A_SITTING = 30, 10
LEARNERS_SCREENS = ("/today", "/progress", "/mistakes", "/cards", "/answers", "/changes?since=0")
ADMINS_SCREENS = (
    *(f"/banks/{SLUG}/{each}limit=50" for each in ("statistics?", "class?", "class?days=366&")),
    f"/banks/{SLUG}/reports",
    "/banks",
    "/users?search=999",
)


class Caller:
    def __init__(self, server, email):
        self.connection = HTTPConnection(server.url.removeprefix("http://"))
        details = ADMIN | {"email": email}
        self.token = call(self.connection, "/api/v1/tokens", body=details)["access_token"]

    def timed(self, path, body=None):
        """The reply, and how many milliseconds it took."""
        started = time.perf_counter()
        reply = call(self.connection, f"/api/v1{path}", self.token, body)
        return reply, 1000 * (time.perf_counter() - started)

    def screen(self, path):
        self.connection.close()  # the server may have hung up since the last call
        return self.timed(path)[1]

    def review(self, count):
        """The times of so many answers of "I don't know"."""
        self.connection.close()
        asked = self.timed("/reviews/next")[0]["question"]
        for _ in range(count if asked else 0):
            reply, took = self.timed("/answers", {"id": str(uuid4()), "question_id": asked["id"]})
            asked = reply["next"]["question"]
            yield took


def kept(name, build, start_from=None):
    file, draft = KEPT / f"{name}.db", KEPT / "draft.db"
    if not file.exists():
        KEPT.mkdir(parents=True, exist_ok=True)
        for leftover in KEPT.glob("draft.db*"):
            leftover.unlink()
        if start_from:
            shutil.copy(start_from, draft)
        build(f"sqlite:///{draft}")
        with closing(sqlite3.connect(draft)) as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        draft.rename(file)
    return file


def sqlite_crowd(learners):
    originals = kept("originals", crowd.study)
    return kept(learners, lambda url: crowd.multiply(url, learners), originals)


@contextmanager
def server_of(url):
    with closing(Database(url)) as database, database.write() as db:
        stale = questions.c.edition.not_in(["", edition()])  # or a kept pool would go unused
        db.execute(questions.update().where(stale).values(edition=edition()))
        emails = dict(db.execute(select(accounts.c.id, accounts.c.email)).all())
    with ExitStack() as stack:
        yield start(stack, url), emails


def row(name, figures, ratio=True):
    small, large = figures
    print(f"| {name} | {small:,.1f} | {large:,.1f} | {f'{large / small:.2f}' if ratio else ''} |")


def heading(first, sizes, unit):
    print(f"\n| {first} | {sizes[0]:,} {unit} | {sizes[1]:,} {unit} | Ratio |\n|---|---|---|---|")


def storage(files):
    def bytes_an_answer(file):
        with closing(sqlite3.connect(file)) as db:
            [[count]] = db.execute("SELECT count(*) FROM answers")
            sizes = db.execute(
                "SELECT tbl_name, sum(pgsize) FROM dbstat('main', 1)"
                " JOIN sqlite_schema USING (name) GROUP BY tbl_name"
            )
            return {name: size / count for name, size in [*sizes, ("all", file.stat().st_size)]}

    heading("Bytes an answer, with indexes", LEARNERS, "learners")
    measured = [bytes_an_answer(file) for file in files]
    for name in ("answers", "servings", "cards", "questions", "all"):
        row(name, [each[name] for each in measured], ratio=False)


def crowds(urls):
    with ExitStack() as stack:
        served = [stack.enter_context(server_of(url)) for url in urls]
        heading("Median, ms", LEARNERS, "learners")
        rng, times = Random(), [[], []]
        for _ in range(SITTINGS):
            for (server, emails), own in zip(served, times, strict=True):
                learner = Caller(server, emails[rng.randint(crowd.VETERAN + 1, len(emails))])
                own.extend(learner.review(ANSWERS_A_SITTING))
        row("`POST /answers`", map(median, times))
        for who, id, paths in (
            ("1,000 answers", crowd.VETERAN + 1, LEARNERS_SCREENS),
            ("100,000 answers", crowd.VETERAN, LEARNERS_SCREENS),
            ("an admin", 1, ADMINS_SCREENS),
        ):
            callers = [Caller(server, emails[id]) for server, emails in served]
            for path in paths:
                turns = [[each.screen(path) for each in callers] for _ in range(3)]
                row(f"`GET {path}`, {who}", map(median, zip(*turns, strict=True)))


def card_counts(url):
    """Every card is due. The small bank goes round again as repeats."""
    heading("Median, ms", CARDS, "cards")
    with server_of(url) as (server, _):
        callers = [Caller(server, f"{count}@example.com") for count in CARDS]
        times = [[], []]
        for _ in range(SITTINGS // 2):
            for learner, own in zip(callers, times, strict=True):
                own.extend(learner.review(ANSWERS_A_SITTING))
        row("`POST /answers`", map(median, times))
        for path in LEARNERS_SCREENS[:2]:
            row(f"`GET {path}`", [median(c.screen(path) for _ in range(3)) for c in callers])


def collect_cards(url):
    crowd.collect_cards(url, CARDS)


def on_sqlite():
    files = [sqlite_crowd(learners) for learners in LEARNERS]
    storage(files)
    crowds([f"sqlite:///{file}" for file in files])
    with tempfile.TemporaryDirectory(dir=KEPT) as folder:
        card_counts(f"sqlite:///{shutil.copy(kept('cards', collect_cards), folder)}")


def on_postgres(postgres):
    def moved(file):
        operations.move(f"sqlite:///{file}", url := new_database(postgres), datetime.now(UTC))
        return url

    urls = [moved(kept("originals", crowd.study)) for _ in LEARNERS]
    for url, learners in zip(urls, LEARNERS, strict=True):
        crowd.multiply(url, learners)
    crowds(urls)
    card_counts(moved(kept("cards", collect_cards)))


if __name__ == "__main__":
    if "--postgres" in sys.argv:
        with running_postgres(find_programs()) as postgres:
            on_postgres(postgres)
    else:
        on_sqlite()
