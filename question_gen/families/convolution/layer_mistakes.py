"""Mistakes in a layer's channels, weights and biases."""

from ann_core.architectures import (
    Conv,
    Pool,
    count_cnn_parameters,
    filter_depth,
    kernel_area,
    layer_biases,
    output_channels,
    shapes,
)
from question_gen.family import mistake

KEEP_INPUT_DEPTH = mistake(
    "keep-input-depth",
    output_channels,
    lambda count, channels, layer: channels if isinstance(layer, Conv) else count(channels, layer),
    "A convolution's output is given the channels of its input and not one for each filter, "
    "so its channels number {wrong} instead of {right}.",
)
MULTIPLY_DEPTHS = mistake(
    "multiply-depths",
    output_channels,
    lambda count, channels, layer: (
        count(channels, layer) * (channels if isinstance(layer, Conv) else 1)
    ),
    "Each filter is taken to make a channel from every input channel, although it adds them into "
    "one, so a convolution's output has {wrong} channels instead of {right}.",
)
POOL_CHANNELS = mistake(
    "pool-channels",
    output_channels,
    lambda count, channels, layer: count(
        channels // layer.stride if isinstance(layer, Pool) else channels, layer
    ),
    "Pooling is taken to divide the channels by its stride, although it shrinks only the height "
    "and width, so it leaves {wrong} of them instead of {right}.",
)
IGNORE_INPUT_CHANNELS = mistake(
    "ignore-input-channels",
    filter_depth,
    lambda depth, channels, layer: 1,
    "A filter is taken to be flat, although it has a kernel for every input channel, "
    "so its depth is {wrong} instead of {right}.",
)
KERNEL_NOT_SQUARED = mistake(
    "kernel-not-squared",
    kernel_area,
    lambda area, kernel: kernel,
    "Only one row of the square kernel is counted, so it has {wrong} weights instead of {right}.",
)
FILTERS_FOR_CHANNELS = mistake(
    "filters-for-channels",
    filter_depth,
    lambda depth, channels, layer: depth(layer.filters, layer),
    "A filter is made as deep as the layer's output and not its input, "
    "so its depth is {wrong} instead of {right}.",
)
KERNEL_CUBED = mistake(
    "kernel-cubed",
    kernel_area,
    lambda area, kernel: area(kernel) * kernel,
    "The kernel for each channel is taken to be a cube and not a square, "
    "so it has {wrong} weights instead of {right}.",
)
DROP_BIAS = mistake(
    "drop-bias",
    layer_biases,
    lambda count, inputs, layers: [0],
    "Only the weights are counted. The biases, which number {right:sum}, are trained too.",
)
COUNT_BIAS_TWICE = mistake(
    "count-bias-twice",
    count_cnn_parameters,
    lambda count, shape, layers: (
        count(shape, layers) + sum(layer_biases(shapes(shape, layers)[:-1], layers))
    ),
    "Each bias is counted as one more weight and then again as a bias, "
    "so the count is {wrong} instead of {right}.",
)
