from random import Random

import pytest

from service.study.shuffling import option_order


def orders(texts):
    return {tuple(option_order(texts, Random(seed))) for seed in range(300)}


@pytest.mark.parametrize(
    "text", ["All of the above", "none of these.", "*All of the options above*"]
)
def test_an_option_about_the_rest_stays_last(text):
    assert orders(["x", "y", text]) == {(0, 1, 2), (1, 0, 2)}


@pytest.mark.parametrize(
    "text",
    [
        "Both A and B",
        "(a) or (b) only",
        "A, B, and C",
        "A & B",
        "Option A but not B",
        "A and B are false",
    ],
)
def test_an_option_that_names_others_turns_shuffling_off(text):
    assert orders(["x", "y", "z", text]) == {(0, 1, 2, 3)}


@pytest.mark.parametrize("text", ["A weight and a bias", "None", "All of the weights"])
def test_other_options_go_anywhere(text):
    assert len(orders(["x", "y", text])) == 6
