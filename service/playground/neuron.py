"""One neuron, with each part of its sum."""

import numpy as np

from ann_core.activations import ACTIVATIONS
from ann_core.layers import dense, forward
from service.playground.models import NeuronResult, NeuronSettings

BEND = 6.0
"""Further from 0 than this, every activation is all but straight."""


def run(settings: NeuronSettings) -> NeuronResult:
    activation = ACTIVATIONS[settings.activation]
    [passed] = forward([dense([settings.weights], [settings.bias], activation)], settings.inputs)
    z = passed.z.item()
    reach = max(BEND, np.ceil(1.2 * abs(z)))
    along = np.union1d(np.linspace(-BEND, BEND, 61), [-reach, reach])
    return NeuronResult(
        terms=(passed.layer.weights[0] * passed.inputs).tolist(),
        z=z,
        output=passed.outputs.item(),
        curve=np.column_stack([along, activation.function(along)]).round(4).tolist(),
    )
