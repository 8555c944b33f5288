"""Everything that a learner can do, in a random order, with the same checks after each step."""

from datetime import date, datetime, timedelta
from random import Random
from uuid import UUID

import pytest

from service.study import course, desks
from tests.service.scheduling.reference import Model
from tests.service.study.course import item, study_only

NAMES = [f"q{n}" for n in range(10)]
ZONES = ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago"]


class Walk:
    def __init__(self, learner, admin, clock, seed):
        self.learner, self.admin, self.clock, self.rng = learner, admin, clock, Random(seed)
        self.questions, self.sent, self.reset_at = [], [], {}
        self.answers, self.cards, self.revision = {}, {}, 0

    def step(self):
        self.clock.advance(seconds=1)
        rare = [self.practise, self.answer_again, self.undo, self.control, self.reset, self.pack]
        rare += [self.upload, self.sit_test, self.settings, self.plan, self.edit_bank, self.wait]
        self.rng.choice([self.review] * 7 + rare + [self.wait])()

    def attempt(self, method, path, body=None):
        """Any refusal is allowed, but no crash."""
        reply = self.learner.client.request(
            method, f"/api/v1{path}", json=body, headers=self.learner.headers
        )
        assert reply.is_success or reply.status_code in (404, 409), reply.text
        return reply.json() if reply.is_success and reply.content else None

    def response(self, question):
        return {
            "id": str(UUID(int=self.rng.getrandbits(128))),
            "question_id": question["id"],
            "option_ids": [self.rng.choice("ab")],
            "confidence": self.rng.choice([None, None, "sure", "unsure", "guess"]),
        }

    def answer(self, question):
        self.questions.append(question)
        self.sent.append(self.response(question))
        return self.learner.post("/answers", self.sent[-1])

    def review(self):
        if question := self.learner.question():
            following = self.answer(question)["next"]["question"]
            assert following is None or following["id"] != question["id"]

    def practise(self):
        if reply := self.attempt("POST", "/practice", {}):
            self.answer(reply["question"])

    def answer_again(self):
        if self.questions:
            self.answer(self.rng.choice(self.questions[-5:]))

    def undo(self):
        if self.sent:
            self.attempt("POST", f"/answers/{self.sent.pop()['id']}/undo")

    def control(self):
        changes = {self.rng.choice(["buried", "suspended"]): self.rng.random() < 0.4}
        self.attempt("PATCH", f"/cards/course/{self.rng.choice(NAMES)}", changes)

    def reset(self):
        name = self.rng.choice(NAMES)
        self.learner.post(f"/cards/course/{name}/reset")
        self.reset_at[name] = self.clock.now

    def pack(self):
        self.questions += self.learner.post("/packs", {"size": 4})["questions"]

    def upload(self):
        batch = [
            self.response(question) | {"answered_at": self.earlier().isoformat()}
            for question in self.rng.sample(self.questions[-8:], min(3, len(self.questions)))
        ]
        self.learner.post("/answers/batch", {"answers": batch})
        self.sent += batch

    def earlier(self):
        return self.clock.now - timedelta(seconds=self.rng.choice([0, 3, 100_000]))

    def sit_test(self):
        if test := self.attempt("POST", "/tests", {"length": 3, "seconds_per_question": 2}):
            question = test["responses"][0]["question"]
            path = f"/tests/{test['id']}/questions/{question['id']}"
            self.learner.patch(path, {"option_ids": ["a"]})

    def settings(self):
        limits = {name: self.rng.randint(1, 6) for name in ("new_per_day", "reviews_per_day")}
        self.learner.patch("/me", self.rng.choice([limits, {"timezone": self.rng.choice(ZONES)}]))

    def plan(self):
        exam_on = str(self.clock.now.date() + timedelta(self.rng.randint(2, 12)))
        self.learner.put("/enrolments/course", {"exam_on": self.rng.choice([None, exam_on])})
        if self.rng.random() < 0.3:
            self.learner.put("/catch-up", {"days": 2})

    def edit_bank(self):
        path = f"/banks/course/items/{self.rng.choice(NAMES)}"
        self.admin.patch(path, {"retired": self.rng.random() < 0.3})

    def wait(self):
        self.clock.advance(hours=self.rng.choice([5, 24, 24, 72]))

    def check_cards(self):
        """A device that follows /changes has the cards that replaying its answers gives."""
        changes = self.learner.get("/changes", params={"since": self.revision})
        self.revision = changes["revision"]
        self.answers |= {each["id"]: each for each in changes["answers"]}
        self.cards |= {each["item_id"]: each for each in changes["cards"]}
        model, seen, reviewed_on = Model(), set(), {}
        for each in sorted(self.answers.values(), key=lambda a: (given_at(a), a["id"])):
            occasion, name = (each["question_id"], each["study_day"]), each["item_id"]
            counts = not each["undone"] and occasion not in seen
            assert counts == (each["grade"] is not None)
            if counts:
                seen.add(occasion)
                if name not in self.reset_at or given_at(each) > self.reset_at[name]:
                    day = date.fromisoformat(each["study_day"])
                    if name in model.due:  # after a flight west, a miss counts from the last review
                        day = max(day, reviewed_on[name])
                    if model.due.get(name, day) <= day:
                        reviewed_on[name] = day
                    model.answer(name, each["grade"], day)
        assert model.same_as(card for card in self.cards.values() if card["due_on"])

    def check_agenda(self, database):
        with database.read() as db:
            row = desks.find(db, self.learner.get("/me")["id"], lock=False)
            desk = desks.of(row, self.clock.now, self.rng, None)
            stored, desk.agenda = desk.agenda, None
            fresh = course.agenda(db, desk)
        if stored:
            assert (set(stored.ahead), stored.repeats) == (set(fresh.ahead), fresh.repeats)
        left = self.learner.get("/today")["left"]
        assert sum(left.values()) == self.learner.get("/reviews/next")["remaining"]


def given_at(answer):
    return datetime.fromisoformat(answer["answered_at"])


@pytest.mark.parametrize("backend", ["sqlite"])
def test_cards_and_the_agenda_stay_true(learner, admin, clock, database):
    study_only(learner, admin, [item(name, topic="xyz"[n % 3]) for n, name in enumerate(NAMES)])
    walk = Walk(learner, admin, clock, seed=0)
    for _ in range(150):
        walk.step()
        walk.check_cards()
        walk.check_agenda(database)
