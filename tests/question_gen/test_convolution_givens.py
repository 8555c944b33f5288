"""Givens that describe no convolution are refused with a reason."""

import pytest

from ann_core.architectures import Conv, Pool, Shape
from question_gen import COMPUTED, questions_about
from question_gen.question import NoQuestion

SHAPE = Shape(8, 8, 3)
GRID = ((1, 2, 3), (4, 5, 6), (7, 8, 9))
FILTER = {"kernel": (((1, 2), (3, 4)),), "bias": 2, "row": 1, "column": 2}
POOL = {"method": "max", "window": 2, "stride": 1}
LAYER = {"shape": SHAPE, "layers": (Conv(4, 3),)}


@pytest.mark.parametrize(
    ("family", "givens", "reason"),
    [
        ("conv-output-size", {**LAYER, "layers": (Conv(4, 9),)}, "does not fit"),
        ("conv-output-size", {**LAYER, "asked": "padding"}, "both or neither"),
        ("conv-output-size", {**LAYER, "asked": "padding", "wanted_width": 5}, "no padding"),
        ("conv-param-count", {**LAYER, "layers": (Conv(4, 3, 0),)}, "stride is 0"),
        ("conv-value", {**FILTER, "image": (((1, 2), (3,)),)}, "ragged"),
        ("conv-value", {**FILTER, "image": (GRID, GRID)}, "each channel"),
        ("conv-value", {**FILTER, "image": (GRID,), "row": 3}, "outside the output"),
        ("conv-value", {**FILTER, "image": (GRID,), "padding": 10**6}, "below the kernel"),
        ("pooling", POOL, "either a grid"),
        ("pooling", {**POOL, "grid": GRID, "column": 0}, "outside the output"),
        ("receptive-field", {"kernels": (3, 3), "strides": (1,)}, "no stack"),
        ("cnn-total-params", {"shape": SHAPE, "blocks": ((Conv(4, 7), Pool(3, 2)),)}, "not fit"),
    ],
)
def test_impossible_givens_are_refused(family, givens, reason):
    with pytest.raises(NoQuestion, match=reason):
        questions_about(COMPUTED[family](**givens), seed=0)
