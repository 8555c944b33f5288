"""Mistakes that can be made with more than one optimiser."""

from dataclasses import replace

from ann_core.descent import update
from ann_core.optimisers import (
    Optimiser,
    adapt_gradient,
    moving_average,
    optimise,
    root,
    state_after,
    typical_size,
)
from question_gen.families.shared_mistakes import SKIP_SQUARE
from question_gen.family import Mistake, mistake

PLAIN_GD = mistake(
    "plain-gd",
    Optimiser.move,
    lambda _, optimiser, weight, gradient, state: update(weight, gradient, optimiser.learning_rate),
    "The step is taken as $η × g$, which is plain gradient descent and remembers nothing, "
    "so one update moves the weight to {wrong} instead of {right}.",
)
STOP_AFTER_ONE_STEP = mistake(
    "stop-after-one-step",
    optimise,
    lambda run, optimiser, weight, gradients, state: run(optimiser, weight, gradients[:1], state),
    "Only the first update is made, which leaves the weight at {wrong} instead of {right}.",
)
SWAP_DECAY_WEIGHTS = mistake(
    "swap-decay-weights",
    moving_average,
    lambda blend, average, latest, decay: blend(average, latest, 1 - decay),
    "The two shares in a moving average are swapped: the decay rate multiplies the new value "
    "when it belongs with the old one. The average comes to {wrong} instead of {right}.",
)
FORGET_HISTORY = mistake(
    "forget-history",
    moving_average,
    lambda blend, average, latest, decay: blend(0, latest, decay),
    "The old $s$ is forgotten, so the new one is {wrong} instead of {right}.",
)
OMIT_SQRT = mistake(
    "omit-sqrt",
    root,
    lambda _, squares: squares,
    "The square root is not taken, which leaves {wrong} instead of {right} in the divisor.",
)
SKIP_GRADIENT_SQUARE = replace(
    SKIP_SQUARE, why_not="A gradient is not squared, so {wrong} is remembered instead of {right}."
)
MULTIPLY_FOR_DIVIDE = mistake(
    "multiply-for-divide",
    adapt_gradient,
    lambda adapt, gradient, size: adapt(gradient, 1 / size),
    "The gradient is multiplied by what should divide it, so $η$ multiplies {wrong} instead of "
    "{right}.",
)
OMIT_GRADIENT = mistake(
    "omit-gradient",
    adapt_gradient,
    lambda adapt, gradient, size: adapt(1, size),
    "The adapted learning rate is taken as the whole step, with no gradient in it, "
    "so $η$ multiplies {wrong} instead of {right}.",
)
EPSILON_PLACEMENT = mistake(
    "epsilon-placement",
    typical_size,
    lambda size, squares, epsilon, inside: size(squares, epsilon, not inside),
    "$ε$ is added on the other side of the root sign, so the divisor is {wrong} instead of "
    "{right}. Other courses put it there, but the formula here does not.",
)


def stale_state(symbol: str) -> Mistake:
    """For an optimiser whose state is one number, written `symbol`."""
    return mistake(
        "stale-state",
        state_after,
        lambda after, states, updates: after(states, updates - 1),
        f"The weight is moved before ${symbol}$ takes in the new gradient, "
        f"so the step uses ${symbol} = {{wrong}}$ instead of {{right}}.",
    )
