"""Learners who resend until they are acknowledged, and remember what the server owes them."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date
from random import Random
from threading import Event
from uuid import uuid4

import httpx2

from tests.service.people import Person, option_id
from tests.service.scheduling.reference import GRADES, Model

BANK = "course"
PATIENCE_SECONDS = 90


class Resender:
    """A client that takes a lost connection or a 503, and nothing else, as a reason to resend."""

    def __init__(self, url):
        self.http = httpx2.Client(base_url=url, trust_env=False, verify=False, timeout=30)
        self.failures = Counter()

    def request(self, *args, **options):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                reply = self.http.request(*args, **options)
            except httpx2.ConnectError:
                self.failures["refused"] += 1
            except (httpx2.NetworkError, httpx2.RemoteProtocolError):
                self.failures["cut off"] += 1
            else:
                if reply.status_code != 503:
                    return reply
                assert reply.headers["Retry-After"]
                self.failures["503"] += 1
            time.sleep(0.1)
        raise AssertionError(f"The server never came back: {self.failures}")


class Learner:
    def __init__(self, clients, name, seed):
        """`at[n]` is this learner at the nth server."""
        first = Person.sign_up(clients[0], f"{name}@example.com")
        self.at = [Person(client) for client in clients]
        for person in self.at:
            person.headers = first.headers
        first.patch("/me", {"new_per_day": 10_000})
        first.delete("/enrolments/neural-networks")
        first.put(f"/enrolments/{BANK}")
        self.rng, self.acknowledged = Random(seed), {}

    def compose(self, question, grade):
        body = {"id": str(uuid4()), "question_id": question["id"], "confidence": GRADES[grade]}
        if grade:
            body["option_ids"] = [option_id(question, "right" if grade > 1 else "wrong")]
        return body

    def send(self, question, grade, body, server=0):
        reply = self.at[server].post("/answers", body)
        assert reply["correct"] == (grade > 1)
        self.acknowledged[body["id"]] = (question["item_id"], grade)
        return reply

    def study(self, until):
        question = self.at[0].question()
        while not until.is_set():
            question = question or self.at[0].post("/practice", {"bank": BANK})["question"]
            grade = self.rng.randrange(6)
            question = self.send(question, grade, self.compose(question, grade))["next"]["question"]

    def check(self):
        """Each acknowledged answer is logged once, and each card is what the log makes it."""
        log = self.at[0].list("/answers", limit=1000)
        assert Counter(answer["id"] for answer in log) == Counter(self.acknowledged.keys())
        model, seen = Model(), set()
        for answer in log:
            item, grade = self.acknowledged[answer["id"]]
            occasion = (answer["question_id"], answer["study_day"])
            assert answer["grade"] == (None if occasion in seen else grade)
            if occasion not in seen:
                model.answer(item, grade, date.fromisoformat(answer["study_day"]))
            seen.add(occasion)
        assert model.same_as(self.at[0].list("/cards", limit=1000))


class Load:
    def __init__(self, learners, studies):
        self.learners, self.studies = learners, studies

    def answers(self):
        return sum(len(learner.acknowledged) for learner in self.learners)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            for study in self.studies:
                assert not study.done(), study.result()
            assert time.monotonic() < deadline
            time.sleep(0.003)

    def wait_for(self, more_answers):
        goal = self.answers() + more_answers
        self.wait_until(lambda: self.answers() >= goal)


@contextmanager
def studying(learners):
    """They all answer as fast as they can until the block ends, and then each is checked."""
    enough = Event()
    with ThreadPoolExecutor(len(learners)) as threads:
        load = Load(learners, [threads.submit(learner.study, enough) for learner in learners])
        try:
            yield load
        finally:
            enough.set()
    for study, learner in zip(load.studies, learners, strict=True):
        study.result()
        learner.check()
