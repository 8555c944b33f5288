"""Typed answers, on a question whose numbers are known."""

from uuid import uuid4

import pytest

from question_gen import COMPUTED, questions_about
from service.study import rendering
from tests.service.study.course import item, study_only


@pytest.fixture
def typist(learner, admin, monkeypatch):
    """The key is 0.4256. Dropping the bias gives 0.40, and subtracting it 0.38."""
    givens = COMPUTED["neuron-output"]((0.5, 2.0), (0.4, -0.3), 0.1, "sigmoid")
    monkeypatch.setattr(rendering, "generate", lambda *_: next(questions_about(givens, 0)))
    monkeypatch.setattr("service.study.making.MOST_REPEATS", 1)
    study_only(learner, admin, [{"family": "neuron-output"}, item("worded")])
    learner.patch("/me", {"typed_answers": True})
    return learner


def test_a_numeric_question_comes_with_no_options_and_others_keep_theirs(typist):
    question = typist.question()
    assert question["options"] == []
    assert question["value_format"] == {"unit": "probability", "decimals": 2}
    assert "0.43" not in str(question)
    typist.answer(question, option_ids=["a"], expect=422)
    worded = typist.answer(question, value="0.43")["next"]["question"]
    assert (len(worded["options"]), worded["value_format"]) == (2, None)
    typist.answer(worded, value="1", expect=422)


def test_values_in_a_batch_are_marked_and_diagnosed(typist, clock):
    sent = {"question_id": typist.question()["id"], "answered_at": clock.now.isoformat()}
    answers = [sent | {"id": str(uuid4()), "value": value} for value in ("0.43", "0.40")]
    typist.post("/answers/batch", {"answers": answers})
    logged = {a["value"]: (a["correct"], a["mistakes"]) for a in typist.list("/answers")}
    assert logged == {"0.43": (True, []), "0.40": (False, ["drop-bias"])}


def test_values_are_marked_and_diagnosed(typist):
    question = typist.question()

    def marked(value):
        reply = typist.answer(question, value=value)
        return reply["correct"], reply["diagnosis"] and reply["diagnosis"]["mistakes"]

    for right in (".43", "0,43", "43%", "0.4256", "3/7", 0.43):
        assert marked(right) == (True, None)
    assert marked("0.4") == marked("40.1%") == (False, ["drop-bias"])
    assert marked("0.38") == (False, ["subtract-bias"])  # never among this question's options
    assert marked("−0.3") == (False, ["skip-activation"])
    assert marked("0.99") == (False, None)


def test_an_unclear_value_is_asked_for_again_and_costs_nothing(typist):
    question = typist.question()
    assert "If you mean 43%" in typist.answer(question, value="43", expect=422)["detail"]
    assert "If you mean 77%" in typist.answer(question, value="77", expect=422)["detail"]
    assert "not one number" in typist.answer(question, value="about .4", expect=422)["detail"]
    assert (typist.list("/answers"), typist.question()) == ([], question)


def test_the_log_keeps_what_was_typed_and_a_resend_repeats_the_diagnosis(typist):
    question, id = typist.question(), str(uuid4())
    first = typist.answer(question, id=id, value="0,40")
    assert "bias is left out" in first["diagnosis"]["why_not"]["markdown"]
    assert typist.answer(question, id=id, value="0.43") == first
    [logged] = typist.list("/answers")
    assert (logged["value"], logged["mistakes"], logged["grade"]) == ("0,40", ["drop-bias"], 1)


def test_turning_typing_off_brings_options_back_and_a_value_still_works(typist):
    typist.question()
    typist.patch("/me", {"typed_answers": False})
    question = typist.question()
    assert len(question["options"]) == 4
    typist.answer(question, value="0.43", option_ids=["a"], expect=422)
    assert typist.answer(question, value="0.43")["correct"]
