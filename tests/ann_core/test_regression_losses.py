import numpy as np
import pytest

from ann_core.regression_losses import squared_error


# GATE DA 2025, Q34: the least-squares weight of y = wx.
@pytest.mark.parametrize(
    ("x", "y", "best"), [pytest.param([-1, 2, 3], [1, -5, 5], 0.286, id="gate-da-2025-q34")]
)
def test_a_published_weight_has_the_least_loss(x, y, best):
    tried = np.arange(-1000, 1000) / 1000
    assert min(tried, key=lambda w: squared_error(w * np.array(x), y)) == best


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ({}, 6.25),
        ({"reduction": "sum"}, 25),
        ({"halved": True}, 3.125),
        ({"reduction": "sum", "halved": True}, 12.5),
        ({"rooted": True}, 2.5),
    ],
)
def test_each_form_of_the_loss(form, expected):
    assert squared_error([4, 1, 2, 7], [1, 5, 2, 7], **form) == expected


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (([1, 2], [[1], [2]]), "one target for each"),
        (([], []), "at least one example"),
        (([1], [2], "median"), "'mean' or 'sum'"),
    ],
)
def test_what_does_not_fit_is_refused(given, message):
    with pytest.raises(ValueError, match=message):
        squared_error(*given)
