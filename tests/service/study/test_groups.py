"""Answers that arrive together share a commit, and nothing else."""

import asyncio
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from uuid import uuid4

import pytest
from fastapi.testclient import TestClient
from httpx2 import ASGITransport, AsyncClient
from sqlalchemy import event, func, select

from service.accounts import registry
from service.app import connect
from service.operations import rate
from service.settings import Settings
from service.study import making, marking, pool
from service.tables import questions
from tests.service.people import Person, option_id
from tests.service.study.course import item, study_only


@pytest.fixture
def people(client, learner, admin):
    study_only(learner, admin, [item("a"), item("b")])
    learner.post("/packs", {})  # so that the pool has both
    people = [Person.sign_up(client, f"learner{n}@example.com") for n in range(4)]
    for each in people:
        each.delete("/enrolments/neural-networks")
        each.put("/enrolments/course")
    return people


def handed_in(person, text="right", **fields):
    question = person.question()
    fields = {"option_ids": [option_id(question, text)]} | fields
    body = {"id": str(uuid4()), "question_id": question["id"]} | fields
    return {"headers": person.headers, "json": body}


def together(client, requests):
    async def send():
        transport = ASGITransport(client.app)
        async with AsyncClient(transport=transport, base_url="http://testserver") as each:
            return await asyncio.gather(*(each.post("/api/v1/answers", **r) for r in requests))

    return client.portal.call(send)


def grades(people):
    return [[answer["grade"] for answer in each.list("/answers")] for each in people]


def test_a_group_is_one_commit_and_each_learner_gets_their_own_reply(client, people):
    jobs = [
        handed_in(each, text) for each, text in zip(people, ["right", "wrong"] * 2, strict=True)
    ]
    commits = []
    with client.app.state.database.read() as db:
        engine = db.engine
    event.listen(engine, "commit", commits.append)
    replies = [each.json() for each in together(client, jobs)]
    assert len(commits) == 1
    assert [reply["id"] for reply in replies] == [job["json"]["id"] for job in jobs]
    assert [reply["next"]["question"] for reply in replies] == [p.question() for p in people]
    assert grades(people) == [[4], [1], [4], [1]]


def test_refusals_and_repeats_leave_the_rest_of_a_group_alone(client, people):
    good, bad, signed_out, twice = (
        handed_in(each, **fields)
        for each, fields in zip(people, [{}, {"option_ids": ["z"]}, {}, {}], strict=True)
    )
    people[2].delete("/tokens/current")
    replies = together(client, [bad, good, signed_out, twice, twice])
    assert [reply.status_code for reply in replies] == [422, 200, 401, 200, 200]
    assert replies[3].content == replies[4].content  # one from the group, and one from the route
    assert grades([people[0], people[1], people[3]]) == [[4], [], [4]]


def test_one_answer_that_crashes_takes_no_other_with_it(client, people, monkeypatch):
    monkeypatch.setattr(marking, "_mark_value", lambda *_: 1 / 0)
    jobs = [handed_in(people[0], option_ids=None, value="1"), handed_in(people[1])]
    crashed, marked = together(client, jobs)
    assert (crashed.status_code, marked.json()["correct"]) == (500, True)
    assert grades(people[:2]) == [[], [4]]


def test_an_answer_counts_once_against_its_rate_whichever_way_it_goes(client, learner, monkeypatch):
    monkeypatch.setattr(rate, "CALLS_PER_SECOND", 0.01)
    monkeypatch.setattr(rate, "BURST_CALLS", 4)
    question, statuses = learner.question(), []
    for id in [uuid4()] * 4:  # the first finds the pool short, and so leaves its group
        body = {"id": str(id), "question_id": question["id"]}
        statuses += [client.post("/api/v1/answers", json=body, headers=learner.headers).status_code]
    assert statuses == [200, 200, 200, 429]


@pytest.mark.parametrize("backend", ["postgres"])
def test_a_learner_who_is_busy_elsewhere_holds_nobody_up(people, database):
    busy, free = people[:2]
    id, waiting = busy.get("/me")["id"], busy.question()
    with ThreadPoolExecutor(1) as thread, database.write() as db:
        registry.lock(db, id)
        held_up = thread.submit(busy.answer, waiting, "right")
        time.sleep(0.1)
        assert free.answer(free.question(), "right")["correct"]
        assert not held_up.done()
    assert held_up.result()["correct"]


@pytest.mark.parametrize("backend", ["sqlite"])
def test_questions_are_made_ahead_even_after_their_maker_is_killed(
    app, database, database_url, clock
):
    def wait_for(count):
        for _ in range(600):
            with database.read() as db:
                if db.scalar(select(func.count()).select_from(questions)) >= count:
                    return True
            time.sleep(0.05)
        return False

    maker = making.in_another_process()
    makers = iter([maker, ThreadPoolExecutor(1)])
    connect(app, Settings(database_url=database_url), clock, Random(0), makers.__next__)
    with TestClient(app) as client:
        learner = Person.sign_up(client, "ada@example.com")
        question = learner.question()
        assert wait_for(1 + pool.SPARES_WITH_TEMPT)
        os.kill(maker.submit(os.getpid).result(), signal.SIGKILL)
        learner.answer(question)
        assert wait_for(2 * (1 + pool.SPARES_WITH_TEMPT))
