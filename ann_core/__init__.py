"""A small neural-network library on NumPy, whose steps can be recorded and replaced."""

from ann_core.activations import (
    ACTIVATIONS,
    IDENTITY,
    RELU,
    SIGMOID,
    SOFTMAX,
    TANH,
    Activation,
    leaky_relu,
)
from ann_core.architectures import Conv, FullyConnected, Pool, Shape, count_cnn_parameters, shapes
from ann_core.attention import attend, attention_weights, causal_mask
from ann_core.backprop import Gradient, backpropagate, backward
from ann_core.batches import batch_slices, count_updates
from ann_core.chain_rule import parameter_after_update, parameter_gradient
from ann_core.classification_losses import (
    binary_cross_entropy,
    categorical_cross_entropy,
    hinge_loss,
)
from ann_core.collapsing import collapse
from ann_core.convolution import convolve
from ann_core.counting import count_parameters
from ann_core.depth import gradient_at_input
from ann_core.descent import update, update_network, update_repeatedly
from ann_core.graphs import Gate, graph_gradient, graph_values
from ann_core.initialisation import HE, SMALL, XAVIER, constant_network, random_network
from ann_core.layers import Dense, Network, dense, forward, neuron, predict
from ann_core.logistic import odds_ratio, predicted_probability
from ann_core.losses import CROSS_ENTROPY, SQUARED_ERROR, Loss, evaluate
from ann_core.normalisation import batch_norm, layer_norm
from ann_core.optimisers import Adagrad, Adam, Descent, Momentum, Optimiser, RMSProp, optimise
from ann_core.parabola import Parabola, descend_curve, rate_limit, regime
from ann_core.perceptron import train_perceptron
from ann_core.pooling import pool
from ann_core.probabilities import class_probabilities
from ann_core.receptive_fields import receptive_field
from ann_core.regression import fit_one_epoch
from ann_core.regression_losses import squared_error
from ann_core.regularisation import penalised_loss, penalty, regularised_update
from ann_core.slopes import input_slopes, slope_at
from ann_core.steps import Replacement, Run, record, step
from ann_core.stopping import early_stopping
from ann_core.training import Training, Validation, train
from ann_core.transformer_counting import (
    AttentionShape,
    BlockShape,
    TransformerShape,
    count_attention,
    count_block,
    count_transformer,
)
from ann_core.valleys import TwoValleys, settle
from ann_core.windows import least_padding, output_size

__all__ = [
    "ACTIVATIONS",
    "CROSS_ENTROPY",
    "HE",
    "IDENTITY",
    "RELU",
    "SIGMOID",
    "SMALL",
    "SOFTMAX",
    "SQUARED_ERROR",
    "TANH",
    "XAVIER",
    "Activation",
    "Adagrad",
    "Adam",
    "AttentionShape",
    "BlockShape",
    "Conv",
    "Dense",
    "Descent",
    "FullyConnected",
    "Gate",
    "Gradient",
    "Loss",
    "Momentum",
    "Network",
    "Optimiser",
    "Parabola",
    "Pool",
    "RMSProp",
    "Replacement",
    "Run",
    "Shape",
    "Training",
    "TransformerShape",
    "TwoValleys",
    "Validation",
    "attend",
    "attention_weights",
    "backpropagate",
    "backward",
    "batch_norm",
    "batch_slices",
    "binary_cross_entropy",
    "categorical_cross_entropy",
    "causal_mask",
    "class_probabilities",
    "collapse",
    "constant_network",
    "convolve",
    "count_attention",
    "count_block",
    "count_cnn_parameters",
    "count_parameters",
    "count_transformer",
    "count_updates",
    "dense",
    "descend_curve",
    "early_stopping",
    "evaluate",
    "fit_one_epoch",
    "forward",
    "gradient_at_input",
    "graph_gradient",
    "graph_values",
    "hinge_loss",
    "input_slopes",
    "layer_norm",
    "leaky_relu",
    "least_padding",
    "neuron",
    "odds_ratio",
    "optimise",
    "output_size",
    "parameter_after_update",
    "parameter_gradient",
    "penalised_loss",
    "penalty",
    "pool",
    "predict",
    "predicted_probability",
    "random_network",
    "rate_limit",
    "receptive_field",
    "record",
    "regime",
    "regularised_update",
    "settle",
    "shapes",
    "slope_at",
    "squared_error",
    "step",
    "train",
    "train_perceptron",
    "update",
    "update_network",
    "update_repeatedly",
]
