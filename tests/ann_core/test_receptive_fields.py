import numpy as np
import pytest

from ann_core.pooling import pool
from ann_core.receptive_fields import receptive_field


@pytest.mark.parametrize(
    ("kernels", "published"), [pytest.param([3, 3, 3], 7, id="cs231n-receptive-field")]
)
def test_the_field_in_the_stanford_cs231n_notes_reproduces(kernels, published):
    assert receptive_field(kernels, [1, 1, 1]) == published


@pytest.mark.parametrize(
    ("kernels", "strides"), [([5], [3]), ([3, 2, 3], [1, 2, 1]), ([5, 3, 2, 4], [2, 3, 1, 2])]
)
def test_the_field_reaches_the_furthest_pixel_that_the_first_unit_sees(kernels, strides):
    image = np.tile(np.arange(1.0, 61), (1, 60, 1))  # each pixel holds its column's number
    for kernel, stride in zip(kernels, strides, strict=True):
        image = pool(image, kernel, stride, "max")
    assert receptive_field(kernels, strides) == image[0, 0, 0]


@pytest.mark.parametrize(("kernels", "strides"), [([], []), ([3, 3], [1]), ([3], [0])])
def test_an_impossible_stack_is_refused(kernels, strides):
    with pytest.raises(ValueError, match="no stack of layers"):
        receptive_field(kernels, strides)
