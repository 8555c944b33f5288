"""Real servers under races, crashes and full disks. The tests of one backend share its servers."""

import json
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from random import Random
from threading import Barrier

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import make_url

from question_gen import FAMILIES
from service.app import create_app
from service.settings import Settings
from tests.durability import sizes
from tests.durability.course import neurodrill, started_together
from tests.durability.learners import BANK, Resender, studying
from tests.postgres import new_database
from tests.service.people import Person

pytestmark = pytest.mark.xdist_group("durability")


def exported_bank(database_url, slug):
    return json.loads(neurodrill(database_url, "bank", "export", slug, "--format", "json"))


def test_servers_that_start_together_migrate_and_seed_once(course):
    built_in = exported_bank(course.database_url, "neural-networks")
    assert [item["family"] for item in built_in["items"]] == list(FAMILIES)
    for server in course.servers:
        assert "Traceback" not in server.log.read_text()


def race(learner, count):
    """Answer each new card at both servers at once: by turns one answer twice, and two answers."""
    together = Barrier(2)

    def send(*answer):
        together.wait(60)
        return learner.send(*answer)

    with ThreadPoolExecutor(2) as threads:
        for number in range(count):
            question = learner.at[number % 2].question()
            resent = number % 4 < 2
            grades = (4, 4) if resent else (4, 5)
            bodies = [learner.compose(question, grade) for grade in grades]
            if resent:
                bodies[1] = bodies[0]
            first, second = threads.map(send, [question] * 2, grades, bodies, (0, 1))
            assert first == second if resent else first["card"] == second["card"]
            assert (first["card"]["repetitions"], first["card"]["interval_days"]) == (1, 1)
    learner.check()
    return len(learner.at[1].list("/cards"))


def test_racing_answers_move_the_schedule_once(course):
    learners = course.new_learners()
    with ThreadPoolExecutor(len(learners)) as threads:
        moved = sum(threads.map(race, learners, [sizes.RACES // len(learners)] * len(learners)))
    assert moved == sizes.RACES
    print(f"{moved} races, resends: {dict(course.failures())}")


@pytest.mark.only_on("postgres", at_full_size="pgbouncer")
def test_restarting_postgres_loses_no_answer(course, postgres):
    with studying(course.new_learners()) as load:
        for number in range(sizes.RESTARTS):
            load.wait_for(5 * sizes.LEARNERS)
            postgres.stop("fast" if number % 2 else "immediate")
            postgres.start()
        load.wait_for(5 * sizes.LEARNERS)
    assert set(course.failures()) == {"503"}
    for server in course.servers:
        assert make_url(postgres.url).password not in server.log.read_text()
    print(
        f"{sizes.RESTARTS} restarts, {load.answers()} answers, resends: {dict(course.failures())}"
    )


@pytest.mark.only_on("sqlite")
def test_a_file_that_cannot_grow_gives_503_and_no_damage(course, tmp_path):
    server = course.servers[0].process.pid
    usual = resource.prlimit(server, resource.RLIMIT_FSIZE)
    with studying(course.new_learners()) as load:
        load.wait_for(5)
        resource.prlimit(server, resource.RLIMIT_FSIZE, (50_000, usual[1]))
        try:
            load.wait_until(lambda: course.failures()["503"] >= 2 * sizes.LEARNERS)
        finally:
            resource.prlimit(server, resource.RLIMIT_FSIZE, usual)
        load.wait_for(10)
    assert set(course.failures()) == {"503"}
    neurodrill(course.database_url, "db", "backup", tmp_path / "backup.db")  # checks every page


@contextmanager
def client_of(database_url, folder):
    if sizes.FULL:
        with (
            started_together(1, folder, database_url) as [server],
            closing(Resender(server.url).http) as client,
        ):
            yield client
    else:  # quicker than starting a server
        with TestClient(create_app(Settings(database_url=database_url))) as client:
            yield client


def exports(client, database_url, learners):
    people = [Person(client) for _ in learners]
    for person, learner in zip(people, learners, strict=True):
        person.headers = learner.at[0].headers
    banks = [exported_bank(database_url, slug) for slug in (BANK, "neural-networks")]
    return banks, [person.get("/me/export") for person in people]


@pytest.mark.only_on("sqlite", at_full_size="postgres")
def test_a_restored_or_moved_database_gives_the_same_exports(course, postgres, tmp_path):
    learners = course.new_learners()
    with studying(learners) as load:
        load.wait_for(sizes.ITEMS)
        before = load.answers()
        neurodrill(course.database_url, "db", "backup", tmp_path / "busy.db")
    neurodrill(course.database_url, "db", "backup", tmp_path / "quiet.db")
    expected = exports(course.clients[0], course.database_url, learners)

    restored, moved = f"sqlite:///{tmp_path}/restored.db", new_database(postgres.url)
    neurodrill(restored, "db", "restore", tmp_path / "busy.db")
    with client_of(restored, tmp_path) as client:
        _, saved = exports(client, restored, learners)
    assert sum(len(each["answers"]) for each in saved) >= before
    for early, late in zip(saved, expected[1], strict=True):
        assert early["answers"] == late["answers"][: len(early["answers"])]
        assert {c["item_id"] for c in early["cards"]} == {a["item_id"] for a in early["answers"]}

    neurodrill(restored, "db", "restore", tmp_path / "quiet.db")
    neurodrill(restored, "db", "move", moved)
    for url in (restored, moved):
        with client_of(url, tmp_path) as client:
            assert exports(client, url, learners) == expected
            newcomer = Person.sign_up(client, "newcomer@example.com")  # needs fresh ids
            assert newcomer.answer(newcomer.question())["card"]["interval_days"] == 1


@pytest.mark.only_on("sqlite", "postgres")
def test_killing_the_server_loses_no_answer(course):
    """This comes last, since it leaves one server dead."""
    server, other = course.servers
    other.kill()  # so that SQLite must recover from its log each time
    rng = Random(0)
    with studying(course.new_learners()) as load:
        for _ in range(sizes.KILLS):
            load.wait_for(rng.randint(2, 6) * sizes.LEARNERS)
            time.sleep(rng.uniform(0, 0.02))  # not always just after a reply
            server.kill()
            server.start()
        load.wait_for(sizes.LEARNERS)
    print(f"{sizes.KILLS} kills, {load.answers()} answers, resends: {dict(course.failures())}")
