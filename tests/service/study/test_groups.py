"""Answers that arrive together share a commit, and nothing else."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from httpx2 import ASGITransport, AsyncClient
from sqlalchemy import event, func, select

from service.accounts import registry
from service.operations import rate
from service.study import marking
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
    fields = {"option_ids": text and [option_id(question, text)]} | fields
    body = {"id": str(uuid4()), "question_id": question["id"]} | fields
    return {"headers": person.headers, "json": body}


def together(client, requests):
    async def send():
        transport = ASGITransport(client.app)
        async with AsyncClient(transport=transport, base_url="http://testserver") as each:
            return await asyncio.gather(*(each.post("/api/v1/answers", **r) for r in requests))

    return client.portal.call(send)


def stocked(database):
    with database.read() as db:
        return db.scalar(select(func.count()).select_from(questions))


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


def test_a_class_that_lacks_one_question_has_it_made_once(client, database, people):
    for each in people:
        each.put("/enrolments/neural-networks")
        each.delete("/enrolments/course")
    jobs = [handed_in(each, None) for each in people]
    before = stocked(database)
    replies = together(client, jobs)
    assert len({each.json()["next"]["question"]["item_id"] for each in replies}) == 1
    assert stocked(database) == before + 1


def test_refusals_and_repeats_leave_the_rest_of_a_group_alone(client, people):
    good, bad, signed_out, twice = (
        handed_in(each, **fields)
        for each, fields in zip(people, [{}, {"option_ids": ["z"]}, {}, {}], strict=True)
    )
    people[2].delete("/tokens/current")
    replies = together(client, [bad, good, signed_out, twice, twice])
    assert [reply.status_code for reply in replies] == [422, 200, 401, 200, 200]
    assert replies[3].json() == replies[4].json()  # one from the group, and one from the route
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
    for id in [uuid4()] * 4:  # the first finds the pool short, and so joins a second group
        body = {"id": str(id), "question_id": question["id"]}
        statuses += [client.post("/api/v1/answers", json=body, headers=learner.headers).status_code]
    assert statuses == [200, 200, 200, 429]


@pytest.mark.parametrize("backend", ["postgres"])
def test_a_learner_who_is_busy_elsewhere_holds_nobody_up(people, database):
    busy, free = people[:2]
    id, waiting = busy.get("/me")["id"], busy.question()
    with ThreadPoolExecutor(13) as threads, database.write() as db:
        registry.lock(db, id)
        held_up = threads.submit(busy.answer, waiting, "right")
        for _ in range(12):  # more than the server has connections
            threads.submit(busy.question)
        time.sleep(0.3)
        assert free.answer(free.question(), "right")["correct"]
        assert not held_up.done()
    assert held_up.result()["correct"]
