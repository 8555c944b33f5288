from itertools import product

import numpy as np
import pytest

from ann_core.windows import least_padding, output_size, window_at, windows

IMAGE = np.arange(70.0).reshape(2, 5, 7)


@pytest.mark.parametrize(
    ("kernel", "stride", "padding"), list(product((1, 2, 5), (1, 2, 3), (0, 2)))
)
def test_the_formula_counts_the_windows_and_each_can_be_taken_alone(kernel, stride, padding):
    every = windows(IMAGE, kernel, stride, padding)
    rows, columns = (output_size(side, kernel, stride, padding) for side in (5, 7))
    assert every.shape == (rows, columns, 2, kernel, kernel)
    for cell in np.ndindex(rows, columns):
        assert np.array_equal(every[cell], window_at(IMAGE, kernel, stride, padding, *cell))


def test_padding_is_zeros_on_every_side():
    assert window_at(IMAGE, 2, 1, 1, 0, 7)[1].tolist() == [[0, 0], [41, 0]]
    assert window_at(IMAGE, 2, 1, 1, 5, 0)[0].tolist() == [[0, 28], [0, 0]]


def test_the_least_padding_is_the_first_that_is_enough():
    for size, kernel, stride, wanted in product((7, 8), (2, 3, 7), (1, 2, 3), range(1, 12)):
        enough = (p for p in range(30) if output_size(size, kernel, stride, p) >= wanted)
        assert least_padding(size, kernel, stride, wanted) == next(enough)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: output_size(4, 5), "does not fit"),
        (lambda: output_size(4, 2, 0), "stride is 0"),
        (lambda: output_size(4, 2, 1, -1), "padding is -1"),
        (lambda: least_padding(4, 2, 1, 0), "wanted is 0"),
        (lambda: windows(IMAGE, 6), "does not fit"),
        (lambda: windows(IMAGE[0], 2), "no image"),
        (lambda: window_at(IMAGE, 2, 2, 0, 2, 0), "outside the output"),
        (lambda: window_at(IMAGE, 2, 1, 0, -3, 0), "outside the output"),
    ],
)
def test_impossible_windows_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
