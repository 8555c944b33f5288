"""The line charts."""

from xml.etree import ElementTree

import pytest

from question_gen.figures.curves import HEIGHT, descent_path, loss_curves
from question_gen.figures.svg import WIDTH


def drawn(figure, name):
    return ElementTree.fromstring(figure.svg).findall(f"{{*}}{name}")


def points(line):
    return [tuple(map(float, pair.split(","))) for pair in line.get("points").split()]


def test_a_lower_loss_is_drawn_lower_and_a_later_epoch_further_right():
    training, validation = map(points, drawn(loss_curves([3, 2, 1], [4, 2, 3]), "polyline"))
    assert training == sorted(training)
    assert training[0][1] < training[1][1] < training[2][1]
    assert training[1] == validation[1]
    assert training[0][1] == validation[2][1]


@pytest.mark.parametrize("losses", [[0.5], [0.5] * 20, [1e-6, 2e-6], [1e6, 0]])
def test_any_losses_stay_inside_the_picture(losses):
    for line in drawn(loss_curves(losses, losses), "polyline"):
        assert all(0 < x < WIDTH and 0 < y < HEIGHT for x, y in points(line))


@pytest.mark.parametrize("path", [[2.0], [2.0, -1.0, 0.5]])
def test_only_the_weights_given_are_marked(path):
    figure = descent_path(lambda w: w * w, (-3, 3), path, "a bowl")
    assert len(drawn(figure, "circle")) == len(path)
    assert figure.alt.count("moves to") == len(path) - 1
