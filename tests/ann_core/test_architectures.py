import pytest

from ann_core.architectures import (
    Conv,
    FullyConnected,
    Pool,
    Shape,
    count_cnn_parameters,
    count_values,
    layer_weights,
    shapes,
)

HALVE = Pool(2, 2)


def parameters_by_layer(shape, layers):
    pairs = zip(shapes(shape, layers), layers, strict=False)
    return [count_cnn_parameters(before, [layer]) for before, layer in pairs if layer != HALVE]


@pytest.mark.parametrize(
    ("shape", "layer", "published"),
    [
        # Stanford CS231n notes; Stanford CS230 midterm, autumn 2018; Coursera's ConvNets quiz.
        pytest.param(Shape(227, 227, 3), Conv(96, 11, 4), (55, 55, 96), id="alexnet-conv1"),
        pytest.param(Shape(10, 10, 1), Conv(5, 4, 2), (4, 4, 5), id="cs230-conv-shape"),
        pytest.param(Shape(32, 32, 16), HALVE, (16, 16, 16), id="coursera-pool"),
    ],
)
def test_published_shapes_reproduce(shape, layer, published):
    assert shapes(shape, [layer]) == [shape, published]


@pytest.mark.parametrize(
    ("shape", "layers", "expected"),
    [
        pytest.param(Shape(227, 227, 3), [Conv(96, 11, 4)], [34_944], id="alexnet-conv1"),
        pytest.param(Shape(300, 300, 3), [Conv(100, 5)], [7600], id="coursera-conv-rgb"),
        # A learner's published key says 2,600, which ignores the three channels.
        pytest.param(Shape(300, 300, 3), [Conv(100, 5)], [7600], id="coursera-conv-rgb-bad-key"),
        # A blog's walk-through says 1,516 for the second, which needs LeNet's partial wiring.
        pytest.param(
            Shape(32, 32, 1),
            [Conv(6, 5), HALVE, Conv(16, 5), HALVE, FullyConnected(120)],
            [156, 2416, 48_120],
            id="lenet5-layers",
        ),
    ],
)
def test_published_counts_reproduce(shape, layers, expected):
    assert parameters_by_layer(shape, layers) == expected


@pytest.mark.parametrize("shape", [pytest.param(Shape(28, 28, 1), id="keras-mnist-convnet")])
def test_the_summary_of_the_keras_example_reproduces(shape):
    layers = [Conv(32, 3), HALVE, Conv(64, 3), HALVE, FullyConnected(10)]
    assert shapes(shape, layers)[1:-1] == [(26, 26, 32), (13, 13, 32), (11, 11, 64), (5, 5, 64)]
    assert parameters_by_layer(shape, layers) == [320, 18_496, 16_010]
    assert count_cnn_parameters(shape, layers) == 34_826


@pytest.mark.parametrize("shape", [pytest.param(Shape(224, 224, 3), id="vgg16")])
def test_the_table_in_the_stanford_cs231n_notes_reproduces(shape):
    layers = []
    for filters, repeats in [(64, 2), (128, 2), (256, 3), (512, 3), (512, 3)]:
        layers += [*[Conv(filters, 3, padding=1)] * repeats, HALVE]
    layers += map(FullyConnected, [4096, 4096, 1000])
    found = shapes(shape, layers)
    assert list(filter(None, map(layer_weights, found, layers))) == [
        *(1728, 36_864, 73_728, 147_456, 294_912, 589_824, 589_824, 1_179_648),
        *[2_359_296] * 5,
        *(102_760_448, 16_777_216, 4_096_000),
    ]
    assert count_cnn_parameters(shape, layers) == 138_357_544
    # The notes say 24 million, but the layers that they list add up to this.
    assert sum(map(count_values, found)) == 15_237_608


@pytest.mark.parametrize(
    ("shape", "layers", "message"),
    [
        (Shape(8, 8, 3), [], "at least one layer"),
        (Shape(8, 8, 0), [HALVE], "is empty"),
        (Shape(8, 8, 3), [Conv(0, 3)], "no output"),
        (Shape(8, 8, 3), [HALVE, Conv(4, 5)], "does not fit"),
    ],
)
def test_an_impossible_network_is_refused(shape, layers, message):
    with pytest.raises(ValueError, match=message):
        count_cnn_parameters(shape, layers)
