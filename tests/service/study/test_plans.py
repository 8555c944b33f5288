"""However long the log is, an answer finds its rows by their keys."""

import re

import pytest

from service import driver

MANY = 5000
COPY_ANSWER = f"""
    WITH copies AS (
        INSERT INTO servings (learner_id, item_id, question_id, option_order, typed, hints_taken,
            served_at)
        SELECT learner_id, item_id, question_id, option_order, typed, hints_taken, served_at
        FROM servings, generate_series(1, {MANY}) WHERE id = 1 RETURNING id
    )
    INSERT INTO answers (learner_id, client_id, serving_id, option_ids, hints_taken, correct,
        mistakes, answered_at, study_day, undone, revision)
    SELECT learner_id, gen_random_uuid(), copies.id, option_ids, hints_taken, correct,
        mistakes, answered_at, study_day, undone, revision
    FROM answers, copies
"""
ROWS_READ = """
    SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
    WHERE relname ~ '(^|_)(answers|servings)'
"""


@pytest.mark.parametrize("backend", ["sqlite"])
def test_sqlite_scans_only_the_parameters(learner, monkeypatch):
    def explaining(db, query, **values):
        compiled = driver._compiled(query, db.dialect)
        parameters = tuple(compiled.parameters(values))
        plan = db.exec_driver_sql(f"EXPLAIN QUERY PLAN {compiled.sql}", parameters)
        steps.extend(step for *_, step in plan)
        return fetch(db, query, **values)

    steps, fetch = [], driver.fetch
    monkeypatch.setattr(driver, "fetch", explaining)
    learner.answer(learner.question())
    assert any(step.startswith("SEARCH answers") for step in steps)
    assert [step for step in steps if re.match(r"SCAN (?!anon_|.*VIRTUAL)", step)] == []


@pytest.mark.parametrize("backend", ["postgres"])
@pytest.mark.parametrize("then", ["SELECT 1", "ANALYZE"])
def test_postgres_reads_a_few_rows(learner, database, monkeypatch, then):
    def counting(db, query, **values):
        before = db.exec_driver_sql(ROWS_READ).scalar()
        rows = fetch(db, query, **values)
        counts.append(db.exec_driver_sql(ROWS_READ).scalar() - before)
        return rows

    question = learner.answer(learner.question())["next"]["question"]
    with database.write() as db:
        db.exec_driver_sql(COPY_ANSWER)
        db.exec_driver_sql(then)
    counts, fetch = [], driver.fetch
    monkeypatch.setattr(driver, "fetch", counting)
    for _ in range(6):  # a statement gets its lasting plan once it has run a few times
        question = learner.answer(question)["next"]["question"]
    assert 0 < max(counts) < 10
