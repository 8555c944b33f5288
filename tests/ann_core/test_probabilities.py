import pytest
from numpy.testing import assert_allclose

from ann_core.probabilities import class_probabilities


# Stanford CS231n notes, "Linear classification". They print 0.7054 as 0.7.
@pytest.mark.parametrize(
    ("logits", "plain", "halved"),
    [pytest.param([1, -2, 0], [0.7, 0.04, 0.26], [0.55, 0.12, 0.33], id="cs231n-softmax")],
)
def test_published_probabilities(logits, plain, halved):
    assert_allclose(class_probabilities(logits), plain, atol=0.006)
    assert_allclose(class_probabilities(logits, temperature=2), halved, atol=0.006)


@pytest.mark.parametrize("shift", [-1e4, -29, 29, 1e4])
def test_shifting_one_row_of_a_batch_changes_nothing(shift):
    first, second = class_probabilities([[1, -2, 0], [1 + shift, -2 + shift, shift]])
    assert_allclose([first, second], [[0.70538451, 0.03511903, 0.25949646]] * 2, atol=1e-8)


def test_a_temperature_of_zero_is_refused():
    with pytest.raises(ValueError, match="above 0"):
        class_probabilities([1, 2], temperature=0)
