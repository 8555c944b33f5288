"""An answer gets the same reply by the short cut as by the route."""

import json
from uuid import uuid4

import pytest

from service.study import answering, express
from tests.service.study.course import item, study_only

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])
JSON = {"Content-Type": "application/json"}


@pytest.fixture
def post(client, learner, admin):
    study_only(learner, admin, [item("a"), item("b")])
    first = {"id": str(uuid4()), "question_id": learner.question()["id"]}

    def post(fields, headers=JSON, padding=0):
        body = json.dumps(first | fields) + " " * padding
        return client.post("/api/v1/answers", content=body, headers=learner.headers | headers)

    return post


def test_a_plain_answer_never_reaches_the_route(post, monkeypatch):
    monkeypatch.delattr(answering, "submit_one")
    assert post({"option_ids": ["a"]}).status_code == 200


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"option_ids": ["a"], "confidence": "sure"}, 200),
        ({"option_ids": ["z"]}, 422),
        ({"option": "a"}, 422),
        ({"value": float("nan")}, 422),
        ({"question_id": "0"}, 404),
    ],
)
def test_the_reply_is_the_same_either_way(post, fields, status):
    short, long = post(fields), post(fields, padding=express.LONGEST_BODY_BYTES)
    assert (short.status_code, short.json()) == (status, long.json())
    assert short.headers.keys() == long.headers.keys()
    assert short.headers["content-type"] == long.headers["content-type"]


def test_a_form_from_another_site_is_not_taken_for_json(post, learner):
    assert post({}, headers={"Content-Type": "text/plain"}).status_code == 422
    assert learner.list("/answers") == []


def test_a_long_body_is_refused(post):
    assert post({}, padding=1_000_000).status_code == 413
