"""The families on neurons and losses, on numbers that the caller chose."""

import pytest
from pydantic import TypeAdapter

from question_gen import FAMILIES, NoQuestion, questions_about

LAYER = {"inputs": [2], "weights": [[0.5], [-0.4], [0.1]], "biases": [0.2, 0.3, -0.6]}
MODEL = {"coefficients": [0.8, -0.3], "features": [1.5, 2]}
POINT = {"weights": [0.5, -1], "bias": 0.2, "points": [[2, 3]], "learning_rate": 0.1}


def ask(id, givens):
    return next(questions_about(TypeAdapter(FAMILIES[id]).validate_python(givens), seed=0))


@pytest.mark.parametrize(
    ("id", "givens", "key"),
    [
        ("activation-derivative", {"activation": "sigmoid", "z": 0}, "0.250"),
        ("activation-derivative", {"activation": "relu", "input": 2, "weight": 3}, "3.000"),
        ("softmax-probability", {"logits": [1, -2, 0]}, "0.705"),
        ("softmax-probability", {**LAYER, "asked": "B"}, "0.132"),
        ("logistic-odds", {**MODEL, "intercept": -1.2, "asked": "odds"}, "0.549"),
        ("logistic-odds", {**MODEL, "other_features": [3.5, 2], "asked": "odds-ratio"}, "4.953"),
        ("perceptron-update", {**POINT, "labels": [1], "asked": 2}, "−0.70"),
        ("squared-error", {"targets": [1], "predictions": [4]}, "9.00"),
        ("binary-cross-entropy", {"labels": [0], "probabilities": [0.6]}, "0.916"),
        ("categorical-cross-entropy", {"equal_classes": 50_257}, "10.825"),
        ("hinge-loss", {"labels": ["A"], "scores": [[13, -7, 11]], "margin": 10}, "8.00"),
    ],
)
def test_chosen_givens_reach_their_key(id, givens, key):
    assert [option.text for option in ask(id, givens).options if option.correct] == [key]


@pytest.mark.parametrize(
    ("id", "givens", "message"),
    [
        ("activation-derivative", {"activation": "tanh"}, "exactly one of"),
        ("activation-derivative", {"activation": "sigmoid", "output": 1.2}, "between 0 and 1"),
        ("activation-derivative", {"activation": "relu", "z": 0}, "corner"),
        ("softmax-probability", {}, "either logits"),
        ("softmax-probability", {"logits": [1]}, "fewer than two classes"),
        ("softmax-probability", {"logits": [1, 2], "asked": "C"}, "Choose from A, B"),
        ("softmax-probability", {"logits": [1, 2], "temperature": 0}, "above 0"),
        ("softmax-probability", {**LAYER, "biases": [1]}, "one bias"),
        ("logistic-odds", {**MODEL, "asked": "odds-ratio"}, "Give other_features"),
        ("logistic-odds", {**MODEL, "features": [1]}, "one coefficient for each"),
        ("logistic-odds", {**MODEL, "intercept": 900}, "within ±20"),
        ("perceptron-update", {**POINT, "labels": [0]}, "1 or −1"),
        ("perceptron-update", {**POINT, "labels": [1], "asked": 3}, "from 1 to 2"),
        ("squared-error", {"targets": [1, 2], "predictions": [4]}, "one target for each"),
        ("binary-cross-entropy", {"labels": [1], "probabilities": [0]}, "above 0"),
        ("categorical-cross-entropy", {"labels": ["A"], "probabilities": [[0.5, 0.6]]}, "add up"),
        ("categorical-cross-entropy", {"labels": ["A", "B"], "logits": [[1, 2], [1]]}, "same"),
        ("hinge-loss", {**LAYER, "labels": ["A", "B"]}, "one label"),
    ],
)
def test_bad_givens_are_refused_with_a_remedy(id, givens, message):
    with pytest.raises(NoQuestion, match=message):
        ask(id, givens)
