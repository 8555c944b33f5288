"""Questions on numbers that the caller chose."""

from itertools import islice
from math import inf, nan

import pytest
from pydantic import TypeAdapter

from question_gen import FAMILIES, NoQuestion, questions_about

Neuron, Count, Descent = (FAMILIES[id] for id in ("neuron-output", "mlp-param-count", "gd-update"))
NEURON = Neuron((0.5, 2.0), (0.4, -0.3), 0.1, "sigmoid")


def first(givens):
    return next(questions_about(givens, seed=0))


def offered(question):
    return {"+".join(option.mistakes) or "key": option.text for option in question.options}


@pytest.mark.parametrize(
    ("givens", "expected"),
    [
        (
            NEURON,
            {
                "key": "0.43",
                "drop-bias": "0.40",
                "flip-z-sign": "0.57",
                "ignore-weight-signs": "0.71",
            },
        ),
        (
            Count((10, 8, 4, 1)),
            {"key": "129", "drop-bias": "116", "drop-output-bias": "128", "bias-on-inputs": "139"},
        ),
        (
            Descent(0.8, 0.1, -2.5),
            {
                "key": "1.05",
                "ascend-gradient": "0.55",
                "omit-learning-rate": "3.30",
                "step-not-weight": "0.25",
            },
        ),
    ],
)
def test_the_commonest_mistakes_come_first_and_later_questions_vary(givens, expected):
    opening, *later = map(offered, islice(questions_about(givens, seed=3), 6))
    assert opening == expected
    assert len({frozenset(each.items()) for each in later}) == 5


def test_a_why_not_gives_the_mistaken_numbers():
    reasons = {option.mistakes: option.why_not for option in first(NEURON).options}
    assert "−0.4 instead of −0.3" in reasons["drop-bias",]
    assert "0.8 instead of −0.4" in reasons["ignore-weight-signs",]


def test_a_wrong_activation_is_named():
    reasons = {
        option.text: option.why_not
        for question in islice(questions_about(NEURON, seed=0), 100)
        for option in question.options
        if option.mistakes == ("wrong-activation",)
    }
    assert "tanh" in reasons["−0.29"]
    assert "ReLU" in reasons["0.00"]


def test_the_working_brackets_negatives_and_marks_what_is_rounded():
    assert first(NEURON).solution.splitlines() == [
        "1. Weigh the inputs: $w · x = 0.4 × 0.5 + (−0.3) × 2 = −0.4$.",
        "2. Add the bias: $z = −0.4 + 0.1 = −0.3$.",
        "3. Apply the sigmoid: $1 / (1 + e^{−z}) = 1 / (1 + e^{0.3}) ≈ 0.4256$.",
        "4. To 2 decimal places, that is 0.43.",
    ]


def test_a_mistake_that_shows_as_the_key_is_never_offered():
    # z = 4.1 and z = 4.0 both give 0.98.
    for question in islice(questions_about(Neuron((2.0, 4.0), (3.0, -0.5), 0.1, "sigmoid"), 0), 30):
        assert offered(question)["key"] == "0.98"
        assert "drop-bias" not in offered(question)
        assert len({option.text for option in question.options}) == 4


def test_the_key_is_rounded_once():
    # 0.5 − 3 × 0.0144 = 0.4568, where rounding after each update would give 0.458.
    assert offered(first(Descent(0.5, 0.01, 1.44, (1.44, 1.44))))["key"] == "0.457"


def test_givens_of_harder_tiers_are_left_out_until_they_are_used():
    assert set(first(Descent(0.8, 0.1, -2.5)).givens) == {"weight", "learning_rate", "gradient"}
    assert first(Descent(0.8, 0.1, -2.5, (1.5,))).givens["later_gradients"] == (1.5,)


def test_a_small_step_still_shows_in_the_answer():
    assert offered(first(Descent(0.8, 0.001, 0.02)))["key"] == "0.79998"


@pytest.mark.parametrize(
    ("givens", "message"),
    [
        (Neuron((0.5, nan), (0.4, 0.3), 0.1, "tanh"), r"inputs\[1\] is nan. Give a finite"),
        (Neuron((0.5,), (0.4,), inf, "tanh"), "bias is inf"),
        (Neuron((), (), 0.1, "tanh"), "inputs has 0 entries"),
        (Neuron((0.5, 2.0), (0.4,), 0.1, "tanh"), "one weight for each input"),
        (Neuron((0.5,), (0.4,), 0.1, "swish"), "Choose from sigmoid"),
        (Neuron((0.0,), (0.0,), 0.0, "relu"), "fewer than three mistakes"),
        (Count((3,) * 100_000), "layers has 100,000 entries"),
        (Count((10**400, 2)), r"layers\[0\] is too large"),
        (Count((10, 0, 1)), "at least 1"),
        (Count((10,)), "two or more sizes"),
        (Descent(0.8, 0.0, 2.0), "rate above 0"),
        (Descent(0.8, 1e-300, 2.0), "at most 6 decimals"),
        (Descent(0.8, 0.1, 2.0, (1.0,), -0.5), "learning_rate_decay is -0.5"),
    ],
)
def test_bad_givens_are_refused_with_a_remedy(givens, message):
    with pytest.raises(NoQuestion, match=message):
        questions_about(givens, seed=0)


def test_a_network_with_no_hidden_layer_can_be_asked_about():
    assert offered(first(Count((10, 3))))["key"] == "33"


def test_a_misspelt_given_is_refused_when_parsed():
    with pytest.raises(ValueError, match="decay"):
        TypeAdapter(Descent).validate_json(
            '{"weight": 0.8, "learning_rate": 0.1, "gradient": 2, "decay": 0.5}'
        )
