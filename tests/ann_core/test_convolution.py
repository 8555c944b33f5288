import numpy as np
import pytest

from ann_core.convolution import convolve, convolve_at

# From Dive into Deep Learning, "Convolutions for Images" and "Multiple Input Channels".
IMAGE = [[[0, 1, 2], [3, 4, 5], [6, 7, 8]], [[1, 2, 3], [4, 5, 6], [7, 8, 9]]]
KERNEL = [[[0, 1], [2, 3]], [[1, 2], [3, 4]]]


@pytest.mark.parametrize(
    ("channels", "published"),
    [
        pytest.param(1, [[19, 25], [37, 43]], id="d2l-cross-correlation"),
        pytest.param(2, [[56]], id="d2l-two-channels"),
    ],
)
def test_published_outputs_reproduce(channels, published):
    [output] = convolve(IMAGE[:channels], [KERNEL[:channels]], [0])
    assert output[: len(published), : len(published)].tolist() == published


def test_every_cell_is_its_window_weighed_plus_the_bias():
    rng = np.random.default_rng(0)
    image, kernels, biases = rng.normal(size=(3, 6, 9)), rng.normal(size=(2, 3, 3, 3)), [0.5, -2]
    padded = np.pad(image, ((0, 0), (1, 1), (1, 1)))
    output = convolve(image, kernels, biases, stride=2, padding=1)
    assert output.shape == (2, 3, 5)
    for n, row, column in np.ndindex(output.shape):
        window = padded[:, 2 * row : 2 * row + 3, 2 * column : 2 * column + 3]
        expected = pytest.approx((window * kernels[n]).sum() + biases[n])
        assert output[n, row, column] == expected
        assert convolve_at(image, kernels[n], biases[n], row, column, 2, 1) == expected


@pytest.mark.parametrize(
    ("kernels", "biases", "message"),
    [
        ([KERNEL], [0, 0], "one bias for each filter"),
        (KERNEL, [0, 0], "one bias for each filter"),
        ([KERNEL[:1]], [0], "one square kernel for each channel"),
        ([[[[1, 2]], [[3, 4]]]], [0], "one square kernel for each channel"),
    ],
)
def test_filters_that_do_not_fit_are_refused(kernels, biases, message):
    with pytest.raises(ValueError, match=message):
        convolve(IMAGE, kernels, biases)
