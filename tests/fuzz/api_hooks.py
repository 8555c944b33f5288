"""Loaded by Schemathesis. Signs its requests in, and gives most of them ids of things that exist.

The caller is an admin who also studies. The server is the one that `api.py` has started.
"""

import atexit
import json
import os
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from uuid import uuid4

import httpx2
import schemathesis

from tests.fuzz.mutation import mutated
from tests.service.access.population import ADMIN, first_admin, populate, reset_token
from tests.service.people import PASSWORD, Person

SHARE_WITH_REAL_IDS = 0.75
_ENDS_A_SIGN_IN = ("sign_out", "revoke_device", "change_password", "delete_me")
_CLOSES_A_BANK = ("update_bank", "leave_bank", "retire_item")

run = json.loads(os.environ["FUZZ_RUN"])
rng = Random(run["seed"])
client = httpx2.Client(base_url=run["url"], trust_env=False, timeout=60)
admin = first_admin(client, run["setup_token"])
ids = populate(admin, admin)
other_user = Person.sign_up(client, "other@example.com").get("/me")["id"]
files = [path.read_bytes() for path in sorted(Path(__file__).with_name("samples").iterdir())]
statuses = defaultdict(Counter)


@schemathesis.hook
def before_call(context, case, kwargs):
    caller = admin
    if _name(case) in _ENDS_A_SIGN_IN:
        caller = Person.sign_up(client, f"{uuid4()}@example.com")
        ids["device"] = caller.list("/me/devices")[0]["id"]
    case.headers.update(caller.headers)
    if rng.random() < SHARE_WITH_REAL_IDS:
        _name_real_things(case)
    # However the id is spelt, the caller must not demote or disable themselves.
    if "/users/" in case.path and str(ids["user"]) in str(case.path_parameters["id"]):
        case.path_parameters["id"] = other_user


@schemathesis.hook
def after_call(context, case, response):
    statuses[_name(case)][response.status_code] += 1


@atexit.register
def _write_tally():
    Path(run["tally"]).write_text(json.dumps(statuses))
    client.close()


def _name(case):
    return case.operation.definition.raw["operationId"]


def _name_real_things(case):
    if _name(case) == "respond_in_test":
        _start_another_test()
    if _name(case) == "undo_answer":
        ids["answer"] = admin.answer(_fresh_question())["id"]
    kind = case.path.removeprefix("/api/v1/").partition("/")[0]
    names = {"tests": "test", "reports": "report", "answers": "answer", "me": "device"}
    id_by_kind = {each: ids[name] for each, name in names.items()}
    real = {
        "slug": "hushed-draft" if _name(case) in _CLOSES_A_BANK else ids["bank"],
        "id": (id_by_kind | {"users": other_user}).get(kind, rng.choice(["q1", "q2", "q3"])),
        "question_id": ids["test_question" if kind == "tests" else "question"],
    }
    case.path_parameters.update({key: real[key] for key in case.path_parameters if key in real})
    if case.media_type == "application/octet-stream":
        case.body = mutated(rng.choice(files), rng)
    elif isinstance(case.body, dict):
        answers = case.body.get("answers")
        for fields in [case.body, *(answers[:3] if isinstance(answers, list) else [])]:
            _fill(fields)


def _fill(fields):
    if not isinstance(fields, dict):
        return
    real = {
        "bank": ids["bank"],
        "topics": [],
        "join_code": ids["code"],
        "email": rng.choice([ADMIN, f"{rng.random()}@example.com"]),
        "password": PASSWORD,
        "current_password": PASSWORD,
        "timezone": "Pacific/Kiritimati",
    }
    fields.update({key: real[key] for key in fields if key in real})
    if "reset_token" in fields:
        admin.patch(f"/users/{other_user}", {"disabled": False})
        fields["reset_token"] = reset_token(admin, other_user)
    if "question_id" in fields:
        fields["question_id"] = _fresh_question()["id"]


def _fresh_question():
    _free_the_items()
    return admin.post("/practice", {})["question"]


def _start_another_test():
    _free_the_items()
    test = admin.post("/tests", {"length": 1})
    ids.update(test=test["id"], test_question=test["responses"][0]["question"]["id"])


def _free_the_items():
    """Earlier requests may have left the caller nothing to be asked."""
    admin.patch("/banks/neural-networks", {"published": True, "needs_code": False})
    admin.put("/enrolments/neural-networks")
    for each in admin.list("/tests"):
        if not each["finished_at"]:
            admin.post(f"/tests/{each['id']}/finish")
