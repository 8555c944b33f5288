"""SQLite plans from the schema alone, so a tiny database shows what a large one would do."""

import re

import pytest
from sqlalchemy import Engine, event

SCREENS = ("/today", "/progress", "/mistakes", "/tests")
ADMINS_SCREENS = ("statistics", "class", "reports")
BY_KEY = r"SEARCH (answers|servings).*\((rowid|serving_id)=\?\)"
OF_ONE_LEARNER = r"SEARCH answers .*ix_answers_history \(learner_id=\?"


@pytest.mark.parametrize("backend", ["sqlite"])
def test_no_screen_scans_the_log(learner, admin):
    learner.answer(learner.question())
    steps = []

    def explain(_db, cursor, statement, parameters, *_):
        if statement.startswith("SELECT"):
            plan = cursor.connection.execute(f"EXPLAIN QUERY PLAN {statement}", parameters)
            steps.extend(step for *_, step in plan if re.match(r"\w+ (answers|servings)", step))

    event.listen(Engine, "before_cursor_execute", explain)
    try:
        for path in SCREENS:
            learner.get(path)
        for name in ADMINS_SCREENS:
            admin.get(f"/banks/neural-networks/{name}")
    finally:
        event.remove(Engine, "before_cursor_execute", explain)
    assert steps
    assert [step for step in steps if not re.match(f"{BY_KEY}|{OF_ONE_LEARNER}", step)] == []
