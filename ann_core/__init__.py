"""A small neural-network library on NumPy, whose steps can be recorded and replaced."""

from ann_core.activations import ACTIVATIONS, IDENTITY, RELU, SIGMOID, SOFTMAX, TANH, Activation
from ann_core.backprop import Gradient, backpropagate
from ann_core.counting import count_parameters
from ann_core.descent import update, update_network, update_repeatedly
from ann_core.layers import Dense, Network, dense, forward, neuron, predict
from ann_core.losses import CROSS_ENTROPY, SQUARED_ERROR, Loss, evaluate
from ann_core.steps import Replacement, Run, record, step

__all__ = [
    "ACTIVATIONS",
    "CROSS_ENTROPY",
    "IDENTITY",
    "RELU",
    "SIGMOID",
    "SOFTMAX",
    "SQUARED_ERROR",
    "TANH",
    "Activation",
    "Dense",
    "Gradient",
    "Loss",
    "Network",
    "Replacement",
    "Run",
    "backpropagate",
    "count_parameters",
    "dense",
    "evaluate",
    "forward",
    "neuron",
    "predict",
    "record",
    "step",
    "update",
    "update_network",
    "update_repeatedly",
]
