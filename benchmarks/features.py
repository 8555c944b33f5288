"""Heavy requests at the usual size and at ten times it: python -m benchmarks.features [--postgres]

One server with one worker, on loopback. While each request runs, another learner answers fixed
questions one after another. A request that is quick is repeated for half a second.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from statistics import median, quantiles
from uuid import uuid4

import httpx2

from benchmarks.banks import ADMIN, add_admin, bank_file
from benchmarks.crowd import right_answer
from benchmarks.servers import start
from service.banks import built_in
from tests.postgres import find_programs, new_database, running_postgres
from tests.service.people import Person

LEAST_SECONDS, MOST_RUNS = 0.5, 20


def download(person, path):
    """Unparsed, so that the client's own work is not timed."""
    person.client.get(f"/api/v1{path}", headers=person.headers).raise_for_status()


class Course:
    """Each method prepares a job of some size, and returns it to be timed."""

    def __init__(self, client):
        self.client, self.admin = client, Person.sign_in(client, ADMIN["email"])

    def learner(self, slug=None):
        learner = Person.sign_up(self.client, f"{uuid4()}@example.com")
        if slug:
            learner.delete(f"/enrolments/{built_in.SLUG}")
            learner.put(f"/enrolments/{slug}", {})
            learner.patch("/me", {"new_per_day": 10_000})
        return learner

    def bank(self, size):
        self.admin.post(
            f"/banks/{(slug := uuid4().hex)}/imports?publish=1", content=bank_file(size, "json")
        )
        return slug

    def studied(self, slug, packs):
        learner = self.learner(slug)
        for _ in range(packs):
            pack = learner.post("/packs", {"size": 100, "days": 1})["questions"]
            learner.post("/answers/batch", {"answers": [right_answer(each) for each in pack]})
        return learner

    def variants(self, count):
        path = f"/banks/{built_in.SLUG}/export?format=gift&variants={count}"
        return partial(download, self.admin, path)

    def statistics(self, learners):
        slug = self.bank(100)
        for _ in range(learners):
            self.studied(slug, packs=1)
        return partial(download, self.admin, f"/banks/{slug}/statistics")

    def timed_test(self, length):
        learner = self.learner()

        def sit():
            test = learner.post("/tests", {"length": length})
            learner.post(f"/tests/{test['id']}/finish")

        return sit

    def pack(self, size):
        return partial(self.learner().post, "/packs", {"size": size})

    def my_data(self, answers):
        return partial(download, self.studied(self.bank(100), answers // 100), "/me/export")

    def playground(self, weights):
        layers, units = {57: (1, 14), 609: (3, 16)}[weights]
        settings = {"hidden_layers": layers, "units": units}
        return partial(self.learner().post, "/playground/network", settings)

    def jobs(self):
        """Each one's name, its method, and its two sizes."""
        yield "Export the built-in bank, variants", self.variants, (2, 20)
        yield "Item statistics, learners", self.statistics, (3, 30)
        yield "Start and hand in a test, questions", self.timed_test, (20, 200)
        yield "A pack, questions", self.pack, (50, 500)
        yield "Export my data, answers", self.my_data, (300, 3000)
        yield "Train a network, weights", self.playground, (57, 609)


def milliseconds(job):
    started = time.perf_counter()
    job()
    return 1000 * (time.perf_counter() - started)


def repeat(job):
    times = []
    while sum(times) < 1000 * LEAST_SECONDS and len(times) < MOST_RUNS:
        times.append(milliseconds(job))
    return median(times)


def beside_reviews(job, reviewer):
    """The job's median time, and the 99th percentile of the reviewer's answers meanwhile."""
    asked, times = reviewer.question(), []

    def answer():
        nonlocal asked
        asked = reviewer.answer(asked)["next"]["question"]

    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(repeat, job)
        while not running.done() or len(times) < 2:
            times.append(milliseconds(answer))
            time.sleep(0.02)
    return running.result(), quantiles(times, n=100, method="inclusive")[-1]


def run(url):
    add_admin(url)
    with (
        ExitStack() as stack,
        httpx2.Client(base_url=start(stack, url).url, trust_env=False, timeout=120) as client,
    ):
        course = Course(client)
        reviewer = course.learner(course.bank(3))
        print("| Job | Sizes | Time, ms | Ratio | Answers' p99, ms |\n|---|---|---|---|---|")
        _, idle = beside_reviews(partial(time.sleep, 1), reviewer)
        print(f"| None | | | | {idle:.0f} |")
        for name, prepare, sizes in course.jobs():
            (usual, p99), (large, large_p99) = (beside_reviews(prepare(n), reviewer) for n in sizes)
            cells = f"{usual:,.0f}; {large:,.0f} | {large / usual:.1f} | {p99:.0f}; {large_p99:.0f}"
            print(f"| {name} | {sizes[0]:,}; {sizes[1]:,} | {cells} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        if "--postgres" in sys.argv:
            with running_postgres(find_programs()) as postgres:
                run(new_database(postgres))
        else:
            run(f"sqlite:///{folder}/bench.db")
