import pytest

from ann_core.architectures import Shape
from ann_core.pooling import pool, pool_at, pooled_shape

IMAGE = [
    [[1, -9, 2, 4, 99], [3, 1, 0, 6, 99]],
    [[-1, -2, 5, 5, 99], [-3, -6, 5, 1, 99]],
]


@pytest.mark.parametrize(
    ("method", "expected"),
    [("max", [[[3, 6]], [[-1, 5]]]), ("average", [[[-1, 3]], [[-3, 4]]])],
)
def test_channels_are_pooled_apart_and_a_leftover_column_is_dropped(method, expected):
    assert pool(IMAGE, 2, 2, method).tolist() == expected
    assert pool_at(IMAGE, 2, 2, 0, 1, method).tolist() == [each[0][1] for each in expected]


def test_windows_overlap_when_the_stride_is_shorter():
    assert pool(IMAGE, 2, 1)[0].tolist() == [[3, 2, 6, 99]]


def test_an_unknown_method_is_refused():
    with pytest.raises(ValueError, match="no 'median' pooling"):
        pool(IMAGE, 2, 2, "median")


def test_resnets_padded_pooling_halves_the_size_and_keeps_the_channels():
    assert pooled_shape(Shape(112, 112, 64), window=3, stride=2, padding=1) == (56, 56, 64)
