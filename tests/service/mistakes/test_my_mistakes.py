from random import Random

import pytest
from sqlalchemy import select

from service.tables import questions, servings
from tests.service.people import Person

DROP_BIAS = ("drop-bias",)


@pytest.fixture
def stored(database):
    """A question with its key and mistakes, which the API itself never tells in advance."""

    def content(question):
        query = select(questions.c.content).join(servings)
        with database.read() as db:
            return db.scalar(query.where(servings.c.id == int(question["id"])))

    return content


@pytest.fixture
def texts(stored):
    """Each option's text by its mistakes. The key has none."""
    return lambda question: {
        tuple(each["mistakes"]): each["text"]["markdown"] for each in stored(question)["options"]
    }


def study(learner, clock, count, choose):
    for _ in range(count):
        while not (question := learner.question()):
            clock.advance(days=1)
        clock.advance(seconds=30)
        learner.answer(question, choose(question))


def drill(learner, mistake="drop-bias"):
    return learner.post("/practice", {"mistake": mistake})["question"]


def top(learner):
    return learner.get("/mistakes")["items"][0]


def test_dropping_the_bias_tops_the_profile_and_the_drill_tempts_and_mends_it(
    learner, clock, texts
):
    study(learner, clock, 30, lambda q: texts(q).get(DROP_BIAS) or texts(q)[()])
    assert (top(learner)["id"], top(learner)["name"]) == ("drop-bias", "Dropping the bias")

    def drilled(count, choice):
        question = drill(learner)
        for _ in range(count):
            assert DROP_BIAS in texts(question)
            yield question["item_id"]
            clock.advance(seconds=30)
            question = learner.answer(question, texts(question)[choice])["next"]["question"]

    assert len(set(drilled(11, DROP_BIAS))) >= 4
    habit = top(learner)
    assert habit["habit"]
    assert len(set(drilled(8, ()))) >= 3
    [mended] = [each for each in learner.list("/mistakes") if each["id"] == "drop-bias"]
    assert (mended["habit"], mended["trend"]) == (False, "improving")
    assert (mended["offered"], mended["chosen"]) == (habit["offered"] + 8, habit["chosen"])


def test_a_guesser_is_accused_of_nothing(learner, clock):
    rng = Random(1)
    study(learner, clock, 30, lambda q: rng.choice(q["options"])["text"]["markdown"])
    mistakes = learner.list("/mistakes", limit=25)
    assert len({each["id"] for each in mistakes}) == len(mistakes) > 25
    assert any(each["chosen"] for each in mistakes)
    assert not any(each["habit"] for each in mistakes)


def test_after_a_wrong_answer_the_card_offers_the_same_mistake_again(learner, clock, texts):
    learner.patch("/me", {"new_per_day": 4})
    made, rng = {}, Random(1)

    def choose(question):
        options = texts(question)
        assert {(id,) for id in made.get(question["item_id"], ())} <= set(options)
        made[question["item_id"]] = rng.choice(sorted(filter(None, options)))
        return options[made[question["item_id"]]]

    study(learner, clock, 12, choose)
    assert len(made) == 4


def test_an_entry_recalls_the_last_explanation_and_is_private(learner, client, texts):
    question = drill(learner)
    reply = learner.answer(question, texts(question)[DROP_BIAS])
    assert top(learner) == {
        "id": "drop-bias",
        "name": "Dropping the bias",
        "offered": 1,
        "chosen": 1,
        "trend": "too-few",
        "habit": False,
        "topics": [question["topic"]],
        "last_made": {"question_id": question["id"], "why_not": reply["diagnosis"]["why_not"]},
    }
    assert Person.sign_up(client, "bo@example.com").list("/mistakes") == []


def test_a_second_answer_to_one_question_is_not_counted(learner, texts):
    question = drill(learner)
    for _ in range(2):
        learner.answer(question, texts(question)[DROP_BIAS])
    assert (top(learner)["offered"], top(learner)["chosen"]) == (1, 1)


def test_a_typed_answer_is_offered_every_mistake_that_can_be_diagnosed(learner, stored, texts):
    learner.patch("/me", {"typed_answers": True})
    question = drill(learner, "omit-epochs")
    learner.answer(question, value=texts(question)[()])
    diagnosable = {id for each in stored(question)["mistaken"] for id in each["mistakes"]}
    assert {each["id"] for each in learner.list("/mistakes")} == diagnosable
