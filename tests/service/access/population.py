"""A database with something of every kind in it, made through the API.

All that outsiders must not see has the word "hushed" in it.
"""

from datetime import date, timedelta
from uuid import uuid4

from tests.service.people import PASSWORD, Person

ADMIN, ADA, BOB = "hushed-admin@example.com", "hushed-ada@example.com", "bob@example.com"


def first_admin(client, setup_token):
    details = {"email": ADMIN, "password": PASSWORD, "setup_token": setup_token}
    Person(client).post("/setup", details)
    return Person.sign_in(client, ADMIN)


def populate(admin, learner):
    """The learner studies a code-only bank, beside a draft. Gives the ids of what was made."""
    _add_bank(admin, "hushed-draft")
    _add_bank(admin, "hushed-class")
    code = admin.patch("/banks/hushed-class", {"published": True, "needs_code": True})["join_code"]
    learner.post("/enrolments", {"join_code": code})
    learner.put("/enrolments/hushed-class", {"exam_on": _a_month_ahead(learner)})

    selection = {"bank": "hushed-class"}
    test = learner.post("/tests", selection | {"length": 1})
    answered = learner.post("/practice", selection)["question"]
    answer = learner.answer(answered, "hushed-class wrong")
    learner.put(f"/questions/{answered['id']}/report", {"comment": "A hushed doubt."})
    Person.sign_in(learner.client, learner.get("/me")["email"])
    return {
        "device": learner.list("/me/devices")[1]["id"],
        "bank": "hushed-class",
        "code": code,
        "user": learner.get("/me")["id"],
        "answer": answer["id"],
        "question": answer["next"]["question"]["id"],
        "test": test["id"],
        "test_question": test["responses"][0]["question"]["id"],
        "report": admin.list("/banks/hushed-class/reports")[0]["id"],
    }


def reset_token(admin, user_id):
    return admin.post(f"/users/{user_id}/password-reset")["link"].partition("token=")[2]


def absent_ids():
    """Well-formed ids of nothing at all."""
    numbers = ("user", "device", "question", "test", "test_question", "report")
    named = {"bank": "no-such-bank", "code": "ZZZZZZZZZZ", "answer": str(uuid4())}
    return named | {name: 900_001 + n for n, name in enumerate(numbers)}


def item(word, name):
    options = [
        {"text": f"{word} right", "correct": True},
        {"text": f"{word} wrong", "why_not": f"{word} reason"},
    ]
    texts = {"stem": f"{word} {name}?", "solution": f"1. {word}\n2. {word}\n3. {word}"}
    return {"id": name, "topic": f"{word} topic", "tags": [word], "options": options, **texts}


def _add_bank(admin, slug):
    admin.post("/banks", {"slug": slug, "title": f"{slug} title", "description": slug})
    for name in ("q1", "q2", "q3", "q4"):
        admin.post(f"/banks/{slug}/items", item(slug, name))
    admin.put(f"/banks/{slug}/lessons", {"topic": f"{slug} topic", "markdown": slug})


def _a_month_ahead(learner):
    today = date.fromisoformat(learner.get("/today")["study_day"])
    return str(today + timedelta(days=30))
