"""Large databases, made quickly: a few learners really study, and are then copied many times.

The copies' rows are interleaved in time order, with random UUIDs, and go in with every index in
place, so pages are as scattered and as full as real use would leave them.
"""

from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from random import Random
from uuid import uuid4

from fastapi.testclient import TestClient
from sqlalchemy import MetaData, NullPool, Text, case, cast, create_engine, func, select, true

from benchmarks.banks import add_admin, question
from service import tables
from service.app import connect, create_app
from service.banks import built_in, transfer
from service.banks.parsed import ParsedBank
from service.column_types import Id
from service.database import Database
from service.settings import Settings
from service.study import served
from tests.service.people import Clock, Person

ORIGINALS, DAYS, ANSWERS_A_DAY = 10, 50, 20
VETERAN, VETERAN_COPIES = 2, 10
"""This account gets ten more copies of the whole log: 100,000 answers."""
POOL_COPIES = 5
"""A shelf is as deep as its keenest learner needs, so a crowd leaves more than the originals do."""


@contextmanager
def in_process(url, days_ago):
    """A client, and the clock by which its service lives."""
    add_admin(url)
    settings, clock = Settings(database_url=url), Clock()
    clock.now = datetime.now(UTC) - timedelta(days=days_ago)
    connect(app := create_app(settings), settings, clock, Random(0))
    with TestClient(app) as client:
        yield client, clock


def study(url):
    """Each original reviews, and then practises, each day. They are 50% to 90% right."""
    rng = Random(0)
    with in_process(url, DAYS) as (client, clock), closing(Database(url)) as database:
        learners = [Person.sign_up(client, f"{n}@example.com") for n in range(ORIGINALS)]
        for _ in range(DAYS):
            tomorrow, asked = clock.now + timedelta(days=1), [each.question() for each in learners]
            for _ in range(ANSWERS_A_DAY):
                for n, learner in enumerate(learners):
                    clock.advance(seconds=rng.uniform(1, 5))
                    shown = asked[n] or _practice(learner)
                    with database.read() as db:
                        serving = served.find(db, VETERAN + n, shown["id"])
                    choice = _choice(serving, rng.random() < 0.5 + 0.4 * n / (ORIGINALS - 1), rng)
                    asked[n] = learner.answer(shown, **choice)["next"]["question"]
            clock.now = tomorrow


def _practice(learner):
    return learner.post("/practice", {"bank": built_in.SLUG})["question"]


def _choice(serving, right, rng):
    if serving.typed:
        return {"value": serving.explanation().right_value if right else "12.345"}
    ids = [id for id, each in serving.options().items() if each.correct == right]
    return {"option_ids": ids if right else [rng.choice(ids)]}


def multiply(url, learners):
    """Replace the originals' study by that of so many learners."""
    copies = learners // ORIGINALS
    with create_engine(url, poolclass=NullPool).begin() as db:
        if is_sqlite := db.dialect.name == "sqlite":
            for pragma in ("journal_mode = OFF", "cache_size = -2000000", "temp_store = MEMORY"):
                db.exec_driver_sql(f"PRAGMA {pragma}").close()
        else:
            db.exec_driver_sql("SET session_replication_role = replica")  # checks no foreign keys
        _copy_people(db, copies)
        _copy_log(db, copies)
        revision = tables.desks.c.revision * ORIGINALS * VETERAN_COPIES
        desks = tables.desks.update().where(tables.desks.c.learner_id == VETERAN)
        db.execute(desks.values(revision=revision))
        if not is_sqlite:
            for name in ("questions", "servings", "answers"):
                db.exec_driver_sql(f"SELECT setval('{name}_id_seq', max(id)) FROM {name}")
    if not is_sqlite:  # as autovacuum would have done by now
        with create_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT").connect() as db:
            db.exec_driver_sql("VACUUM ANALYZE")


def _numbers(start, stop):
    so_far = select(cast(start, Id).label("n")).cte("copies", recursive=True, nesting=True)
    return select(so_far.union_all(select(so_far.c.n + 1).where(so_far.c.n + 1 < stop))).subquery()


def _insert(db, table, source, numbers, where, **changed):
    columns = [changed.get(each.name, each) for each in source.c]
    rows = select(*columns).join_from(source, numbers, true()).where(where).order_by(columns[0])
    db.execute(table.insert().from_select(source.c.keys(), rows))


def _copy_people(db, copies):
    db.execute(tables.desks.update().values(waiting_serving_id=None, waiting_item_id=None))
    numbers, accounts = _numbers(1, copies), tables.accounts
    step = numbers.c.n * ORIGINALS
    email = cast(accounts.c.id + step, Text) + "@example.org"
    originals = accounts.c.id >= VETERAN
    _insert(db, accounts, accounts, numbers, originals, id=accounts.c.id + step, email=email)
    for table in (tables.enrolments, tables.desks, tables.cards):
        id = table.c.learner_id
        _insert(db, table, table, numbers, id >= VETERAN, learner_id=id + step)


def _copy_log(db, copies):
    questions, servings, answers = tables.questions, tables.servings, tables.answers
    pool_size, shelves = db.scalar(select(func.max(questions.c.id))), _numbers(1, POOL_COPIES)
    another = {"id": questions.c.id + shelves.c.n * pool_size}
    _insert(db, questions, questions, shelves, true(), serial=-another["id"], **another)
    old_answers, old_servings = _set_aside(db, answers), _set_aside(db, servings)
    slots = copies + VETERAN_COPIES
    numbers = _numbers(0, slots)
    n = numbers.c.n

    def spread(id):
        """In the order of the original's time, with neighbouring accounts' rows far apart."""
        return id * slots + (n * 389 + id) % slots

    def fill(table, old, **changed):
        learner_id = case((n < copies, old.c.learner_id + n * ORIGINALS), else_=VETERAN)
        changed |= {"id": spread(old.c.id), "learner_id": learner_id}
        for first in range(0, db.scalar(select(func.max(old.c.id))) + 1, 100):
            _insert(db, table, old, numbers, old.c.id.between(first, first + 99), **changed)

    is_sqlite = db.dialect.name == "sqlite"
    question_id = old_servings.c.question_id + n % POOL_COPIES * pool_size
    fill(servings, old_servings, question_id=question_id)
    fill(
        answers,
        old_answers,
        client_id=func.randomblob(16) if is_sqlite else func.gen_random_uuid(),
        serving_id=spread(old_answers.c.serving_id),
        next_serving_id=spread(old_answers.c.next_serving_id),
    )


def _set_aside(db, table):
    db.exec_driver_sql(f"CREATE TEMP TABLE old_{table.name} AS SELECT * FROM {table.name}")
    db.execute(table.delete())
    return table.to_metadata(MetaData(), name=f"old_{table.name}")


def collect_cards(url, counts):
    """For each count, a learner who has begun so many fixed questions, all of them now due."""
    with in_process(url, 5) as (client, _):
        for count in counts:
            slug, items = f"bank-{count}", map(question, range(count))
            file = transfer.export_items(ParsedBank(slug, ""), items, "json").data
            admin = Person.sign_in(client, "admin@example.com")
            admin.post(f"/banks/{slug}/imports?publish=true", content=file)
            learner = Person.sign_up(client, f"{count}@example.com")
            learner.delete(f"/enrolments/{built_in.SLUG}")
            learner.put(f"/enrolments/{slug}", {})
            learner.patch("/me", {"new_per_day": count})
            size = min(count, 500)
            for _ in range(count // size):
                pack = learner.post("/packs", {"size": size, "days": 1})["questions"]
                answers = [right_answer(each) for each in pack]
                learner.post("/answers/batch", {"answers": answers})


def right_answer(packed):
    """Dated now. A service whose clock is behind moves that back to its own time."""
    key = [each["id"] for each in packed["options"] if each["correct"]]
    ids = {"id": str(uuid4()), "question_id": packed["id"], "option_ids": key}
    return ids | {"answered_at": datetime.now(UTC).isoformat()}
