from math import exp

import numpy as np
import pytest

EXAMPLE = {"inputs": [2.0, 70], "weights": [0.9, -0.06], "bias": 1.5}


def test_a_neuron_shows_its_sum_and_a_curve_that_reaches_its_point(learner):
    result = learner.post("/playground/neuron", EXAMPLE)
    assert result["terms"] == pytest.approx([1.8, -4.2])
    assert (result["z"], result["output"]) == pytest.approx((-0.9, 1 / (1 + exp(0.9))))

    largest = {"inputs": [1000] * 8, "weights": [-1000] * 8, "bias": 0, "activation": "tanh"}
    result = learner.post("/playground/neuron", largest)
    assert result["curve"][0][0] < result["z"] == -8_000_000
    assert result["curve"][0][1] == result["output"] == -1


def test_the_learning_rate_decides_where_the_ball_ends(learner):
    def roll(learning_rate, **settings):
        result = learner.post("/playground/descent", {"learning_rate": learning_rate, **settings})
        return result["outcome"], [each["weight"] for each in result["path"]]

    # The loss is the lower of 2(w + 1.5)² + 2 and (w − 2)², so the slope at −3.2 is −6.8.
    outcome, path = roll(0.05)
    assert (outcome, path[1], path[-1]) == (
        "local_minimum",
        pytest.approx(-2.86),
        pytest.approx(-1.5, abs=0.01),
    )
    outcome, path = roll(0.55)
    assert (outcome, path[1], path[-1]) == (
        "global_minimum",
        pytest.approx(0.54),
        pytest.approx(2, abs=0.01),
    )
    assert roll(1) == ("bouncing", pytest.approx([-3.2] + [3.6, 0.4] * 20))
    assert roll(0.001)[0] == "unfinished"
    assert roll(1.5)[0] == "diverged"
    assert roll(1.5, start=2) == ("global_minimum", [2])


def distance_from_straight(frame):
    points = np.reshape(frame["boundary"], (-1, 2))
    points -= points.mean(axis=0)
    across = np.linalg.svd(points, full_matrices=False).Vh[1]
    return np.abs(points @ across).max()


def test_a_network_learns_to_enclose_the_circle(learner):
    result = learner.post("/playground/network", {"data_set": "circle"})
    first, *_, last = result["frames"]
    assert (result["parameters"], result["diverged"], last["epoch"]) == (24 + 72 + 9, False, 200)
    assert last["training_loss"] < first["training_loss"] / 5
    assert last["validation_accuracy"] > 0.9
    # The classes are rings of radius 0.3 and 0.85.
    assert 0.45 < np.median(np.linalg.norm(last["boundary"], axis=-1)) < 0.7
    assert (last["percentages"][14][14], last["percentages"][0][0]) == (100, 0)


def test_with_no_activation_the_boundary_stays_straight(learner):
    settings = {"data_set": "moons", "activation": "identity", "hidden_layers": 3}
    frames = learner.post("/playground/network", settings)["frames"]
    assert max(map(distance_from_straight, frames)) < 0.001


def test_divergence_is_reported_with_the_frames_before_it(learner):
    for optimiser in "descent", "momentum", "rmsprop":
        settings = {"optimiser": optimiser, "activation": "identity", "learning_rate": 10}
        result = learner.post("/playground/network", settings | {"hidden_layers": 3, "units": 16})
        assert result["diverged"]
        assert 0 < result["frames"][-1]["training_loss"] < 100


def test_settings_past_a_limit_are_refused_by_name(learner):
    for name, settings, says in [
        ("neuron", EXAMPLE | {"weights": [1]}, "one weight for each input"),
        ("neuron", EXAMPLE | {"bias": 1e308}, "bias"),
        ("descent", {"learning_rate": 0}, "learning_rate"),
        ("network", {"units": 17}, "units"),
        ("network", {"hidden_layers": 4}, "hidden_layers"),
        ("network", {"epochs": 10**6}, "epochs"),
    ]:
        assert says in learner.post(f"/playground/{name}", settings, expect=422)["detail"]
