"""Callers of the API, and the clock that they live by."""

from datetime import datetime, timedelta
from functools import partialmethod
from uuid import uuid4

PASSWORD = "a long passphrase"


def option_id(question, text):
    [option] = [each for each in question["options"] if each["text"]["markdown"] == text]
    return option["id"]


class Clock:
    def __init__(self):
        self.set("2030-03-01T12:00Z")

    def __call__(self):
        return self.now

    def set(self, moment):
        self.now = datetime.fromisoformat(moment)

    def advance(self, **duration):
        self.now += timedelta(**duration)


class Person:
    """Paths are under /api/v1. A call checks its status, any 2xx unless `expect` is given."""

    def __init__(self, client, token=None):
        self.client = client
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    @classmethod
    def sign_up(cls, client, email, **details):
        cls(client).post("/accounts", {"email": email, "password": PASSWORD, **details})
        return cls.sign_in(client, email)

    @classmethod
    def sign_in(cls, client, email):
        reply = cls(client).post("/tokens", {"email": email, "password": PASSWORD})
        return cls(client, reply["access_token"])

    def call(self, method, path, body=None, *, expect=None, **options):
        reply = self.client.request(
            method, f"/api/v1{path}", json=body, headers=self.headers, **options
        )
        assert reply.status_code == expect if expect else reply.is_success, reply.text
        return reply.json() if reply.content else None

    get = partialmethod(call, "GET")
    post = partialmethod(call, "POST")
    put = partialmethod(call, "PUT")
    patch = partialmethod(call, "PATCH")
    delete = partialmethod(call, "DELETE")

    def list(self, path, **params):
        """Every page of a list."""
        page = self.get(path, params=params)
        if page["next_cursor"] is None:
            return page["items"]
        return page["items"] + self.list(path, **params | {"cursor": page["next_cursor"]})

    def question(self):
        return self.get("/reviews/next")["question"]

    def answer(self, question, text=None, *, expect=None, **fields):
        """Choose the option with this text, or with none say "I don't know"."""
        body = {"id": str(uuid4()), "question_id": question["id"], **fields}
        if text is not None:
            body["option_ids"] = [option_id(question, text)]
        return self.post("/answers", body, expect=expect)
