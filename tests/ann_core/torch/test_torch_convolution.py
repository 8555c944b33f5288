import numpy as np
import pytest

from ann_core.architectures import Conv, FullyConnected, Pool, Shape, count_cnn_parameters, shapes
from ann_core.convolution import convolve
from ann_core.pooling import pool

torch = pytest.importorskip("torch", reason="optional: pip install torch")

IMAGE = np.random.default_rng(0).normal(size=(3, 11, 14))


@pytest.mark.parametrize("kernel", [1, 2, 5])
@pytest.mark.parametrize("stride", [1, 2, 3])
@pytest.mark.parametrize("padding", [0, 2])
def test_convolution_agrees(kernel, stride, padding):
    rng = np.random.default_rng(1)
    arrays = IMAGE, rng.normal(size=(4, 3, kernel, kernel)), rng.normal(size=4)
    expected = torch.nn.functional.conv2d(*map(torch.tensor, arrays), stride, padding)
    np.testing.assert_allclose(convolve(*arrays, stride, padding), expected.numpy(), 0, 1e-9)


@pytest.mark.parametrize(("window", "stride"), [(2, 2), (3, 2), (3, 1), (2, 3)])
@pytest.mark.parametrize(("method", "name"), [("max", "max_pool2d"), ("average", "avg_pool2d")])
def test_pooling_agrees(window, stride, method, name):
    expected = getattr(torch.nn.functional, name)(torch.tensor(IMAGE), window, stride)
    np.testing.assert_allclose(pool(IMAGE, window, stride, method), expected.numpy(), 0, 1e-9)


def test_shapes_and_parameter_counts_agree():
    nn = torch.nn
    shape, layers = Shape(23, 30, 3), [Conv(6, 5, 2, 1), Pool(3, 2), Conv(7, 2), FullyConnected(9)]
    body = nn.Sequential(nn.Conv2d(3, 6, 5, 2, 1), nn.MaxPool2d(3, 2), nn.Conv2d(6, 7, 2))
    features = body(torch.zeros(3, 23, 30))
    model = nn.Sequential(body, nn.Linear(features.numel(), 9))
    assert shapes(shape, layers)[-2] == tuple(features.permute(1, 2, 0).shape)
    assert count_cnn_parameters(shape, layers) == sum(each.numel() for each in model.parameters())
