import numpy as np
import pytest

from ann_core import (
    CROSS_ENTROPY,
    IDENTITY,
    SIGMOID,
    SQUARED_ERROR,
    TANH,
    backpropagate,
    dense,
    evaluate,
    predict,
    record,
    update_network,
)
from ann_core.initialisation import random_network
from ann_core.layers import weighted_sum
from ann_core.optimisers import Adagrad, Adam, Descent, Momentum, Optimiser, RMSProp
from ann_core.training import Validation, train

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [[0], [1], [1], [0]]


def fresh(seed=0):
    return random_network([2, 8, 1], [TANH, SIGMOID], np.random.default_rng(seed))


def parameters(network):
    return [each for layer in network for each in (*layer.weights.ravel(), *layer.biases)]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "optimiser", [Descent(1), Momentum(0.2), Adagrad(0.5), RMSProp(0.03), Adam(0.05)], ids=repr
)
def test_xor_is_learned(optimiser, seed):
    trained = train(fresh(seed), *XOR, CROSS_ENTROPY, optimiser, epochs=400)
    assert predict(trained.network, XOR[0]) == pytest.approx(np.array(XOR[1]), abs=0.05)
    assert (len(trained.losses), trained.kept_epoch) == (400, 400)


def test_the_network_after_each_epoch_is_what_a_shorter_training_gives():
    seen = []
    train(fresh(), *XOR, CROSS_ENTROPY, Adam(0.05), epochs=3, batch_size=2, after_epoch=seen.append)
    shorter = train(fresh(), *XOR, CROSS_ENTROPY, Adam(0.05), epochs=2, batch_size=2)
    assert len(seen) == 3
    assert parameters(seen[1]) == parameters(shorter.network) != parameters(seen[2])


def test_one_batch_of_plain_descent_is_backpropagation_and_an_update():
    network = fresh()
    trained = train(network, *XOR, CROSS_ENTROPY, Descent(0.3), epochs=1)
    by_hand = update_network(network, backpropagate(network, *XOR, CROSS_ENTROPY), 0.3)
    assert parameters(trained.network) == pytest.approx(parameters(by_hand))
    assert trained.losses == pytest.approx([evaluate(network, *XOR, CROSS_ENTROPY)])
    assert parameters(network) == parameters(fresh())


def test_each_epoch_sees_every_example_once_in_a_new_order_and_keeps_the_short_batch():
    rows = np.arange(7.0)[:, None]
    network = [dense([[0.5]], [0])]
    run = record(
        lambda: train(network, rows, rows, SQUARED_ERROR, Descent(0.01), epochs=2, batch_size=3)
    )
    batches = [call.arguments[0].ravel() for call in run.calls if call.step is weighted_sum]
    first, second = np.concatenate(batches).reshape(2, 7).tolist()
    assert [len(batch) for batch in batches] == [3, 3, 1, 3, 3, 1]
    assert sorted(first) == sorted(second) == list(range(7))
    assert first != second
    assert len(run.results(Optimiser.move)) == 6


def test_an_epochs_loss_weighs_every_example_alike():
    trained = train(fresh(), *XOR, CROSS_ENTROPY, Descent(1e-12), epochs=1, batch_size=3)
    assert trained.losses == pytest.approx([evaluate(fresh(), *XOR, CROSS_ENTROPY)])


def test_the_seed_decides_the_shuffles_and_the_masks():
    def result(seed, **settings):
        trained = train(fresh(), *XOR, CROSS_ENTROPY, Adam(0.1), epochs=5, seed=seed, **settings)
        return parameters(trained.network)

    for settings in ({"batch_size": 1}, {"drop_probability": 0.3}):
        assert result(1, **settings) == result(1, **settings)
        assert result(1, **settings) != pytest.approx(result(2, **settings))


@pytest.mark.parametrize(
    ("penalty", "weight"),
    [({}, 2), ({"l2": 0.5}, 1), ({"l1": 0.5}, 1.5), ({"l1": 1, "l2": 0.5}, 0.5)],
)
def test_a_penalty_shrinks_the_weight_to_its_known_optimum_and_spares_the_bias(penalty, weight):
    """The loss is ½(w − 2)² + ½(b − 3)². With a penalty, it is least at w = (2 − λ₁)/(1 + 2λ₂)."""
    line = [[-1], [1]], [[1], [5]]
    trained = train([dense([[0.1]], [0])], *line, SQUARED_ERROR, Descent(0.3), epochs=80, **penalty)
    assert parameters(trained.network) == pytest.approx([weight, 3])


def test_dropout_scales_the_survivors_and_teaches_only_them():
    network = [dense(np.ones((40, 1)), np.zeros(40), IDENTITY), dense(np.ones((1, 40)), [0])]
    trained = train(
        network, [[1]], [[0]], SQUARED_ERROR, Descent(0.01), epochs=1, drop_probability=0.25
    )
    into, out_of = (layer.weights.ravel() for layer in trained.network)
    kept = into != 1
    output = kept.sum() / 0.75
    assert 20 < kept.sum() < 40
    assert trained.losses == pytest.approx([output**2 / 2])
    assert into == pytest.approx(1 - 0.01 * output * kept / 0.75)
    assert out_of == pytest.approx(into)


@pytest.mark.parametrize(("patience", "epochs_run", "kept_epoch"), [(2, 5, 3), (None, 10, 10)])
def test_early_stopping_keeps_the_best_epoch(patience, epochs_run, kept_epoch):
    """The output goes 0.2, 0.36, 0.488, 0.5904 and on towards 1, passing the validation target."""
    trained = train(
        [dense([[0]], [0])],
        [[0]],
        [[1]],
        SQUARED_ERROR,
        Descent(0.2),
        epochs=10,
        validation=Validation([[0]], [[0.5]], patience),
    )
    outputs = 1 - 0.8 ** np.arange(1, epochs_run + 1)
    assert trained.validation_losses == pytest.approx((outputs - 0.5) ** 2 / 2)
    assert (len(trained.losses), trained.kept_epoch) == (epochs_run, kept_epoch)
    assert predict(trained.network, [0]) == pytest.approx(outputs[kept_epoch - 1])


def test_divergence_is_reported_with_its_remedy():
    with pytest.raises(ValueError, match="Lower the learning rate"):
        train([dense([[1]], [0])], [[100]], [[0]], SQUARED_ERROR, Descent(10), epochs=200)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"network": []}, "at least one layer"),
        ({"epochs": 0}, "0 epochs"),
        ({"batch_size": 0}, "batch size of 0"),
        ({"targets": [0, 1, 1, 0]}, "a row for every example"),
        ({"targets": [[0], [1]]}, "a row for every example"),
        ({"targets": [[0, 1]] * 4}, "one target for each output"),
        ({"inputs": [[0, float("nan")]] * 4}, "not finite"),
        ({"inputs": [[0, 1, 2]] * 4}, "one weight for each input"),
        ({"l2": -1}, "penalty strengths"),
        ({"drop_probability": 1}, "drop probability"),
        ({"validation": Validation(*XOR, patience=0)}, "patience"),
    ],
)
def test_what_cannot_be_trained_is_refused(change, message):
    usual = {"network": fresh(), "inputs": XOR[0], "targets": XOR[1], "epochs": 1}
    with pytest.raises(ValueError, match=message):
        train(**usual | change, loss=CROSS_ENTROPY, optimiser=Descent(0.1))
