"""Questions are made before anyone waits for them."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import func, select

from service.app import connect
from service.settings import Settings
from service.study import making, stocking
from service.study.pool import Pool
from service.tables import items, questions
from tests.service.people import Person


def stocked(database, name):
    query = select(func.count()).join_from(questions, items, questions.c.item_id == items.c.id)
    with database.read() as db:
        return db.scalar(query.where(items.c.name == name))


def gets_its_first_stock(database, name):
    for _ in range(600):
        if stocked(database, name) >= stocking.FIRST_STOCK:
            return True
        time.sleep(0.05)
    return False


def keep_only(database, *names):
    with database.write() as db:
        db.execute(items.update().where(items.c.name.not_in(names)).values(retired=True))


def stock_as_at_a_start(database):
    with closing(Pool(database, Random(0), lambda: ThreadPoolExecutor(1))) as pool:
        pool.stocker.stock_built_in_bank()
        for _ in range(2):  # the first job queues the others
            pool.stocker._idle.submit(int).result()


def test_after_a_start_no_first_question_or_follow_up_has_to_be_made(client, database):
    keep_only(database, "gd-update")
    stock_as_at_a_start(database)
    before = stocked(database, "gd-update")

    for number, option in enumerate("abcd"):
        learner = Person.sign_up(client, f"learner{number}@example.com")
        learner.answer(learner.question(), option_ids=[option])
    stock_as_at_a_start(database)

    assert stocked(database, "gd-update") == before >= stocking.FIRST_STOCK


@pytest.mark.parametrize("backend", ["sqlite"])
def test_questions_are_made_ahead_even_after_their_maker_is_killed(
    app, database, database_url, clock, monkeypatch
):
    monkeypatch.setattr(stocking.Stocker, "stock_built_in_bank", lambda _: None)
    keep_only(database, "neuron-output", "gd-update")
    maker = making.in_another_process()
    makers = iter([maker, ThreadPoolExecutor(1)])
    connect(app, Settings(database_url=database_url), clock, Random(0), makers.__next__)
    with TestClient(app) as client:
        learner = Person.sign_up(client, "ada@example.com")
        question = learner.question()
        assert gets_its_first_stock(database, "neuron-output")
        os.kill(maker.submit(os.getpid).result(), signal.SIGKILL)
        learner.answer(question)
        assert gets_its_first_stock(database, "gd-update")
