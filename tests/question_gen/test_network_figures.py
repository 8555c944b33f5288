from itertools import combinations, pairwise
from xml.etree import ElementTree

import numpy as np
import pytest

from ann_core import dense
from question_gen.figures.networks import network_outline, weighted_network

CHARACTER_WIDTH, LINE_HEIGHT = 7, 13


def labels(figure):
    texts = ElementTree.fromstring(figure.svg).findall("{*}text")
    return [(each.text, float(each.get("x")), float(each.get("y"))) for each in texts]


def network(sizes):
    return [dense(np.full((n, m), -1.25), np.full(n, -0.75)) for m, n in pairwise(sizes)]


@pytest.mark.parametrize("sizes", [(1, 3, 1), (2, 2, 1), (2, 3, 1), (2, 2, 2), (3, 2, 1)])
def test_no_label_overlaps_another(sizes):
    drawn = labels(weighted_network(network(sizes), [-2.5] * sizes[0]))
    assert [text for text, *_ in drawn].count("−1.25") == sum(m * n for m, n in pairwise(sizes))
    for (a, ax, ay), (b, bx, by) in combinations(drawn, 2):
        assert abs(ay - by) >= LINE_HEIGHT or abs(ax - bx) >= CHARACTER_WIDTH * len(a + b) / 2


def test_each_weight_lies_on_its_own_connection():
    figure = weighted_network([dense([[11, 12], [21, 22]], [0, 0])])
    at = {text: np.array(point) for text, *point in labels(figure)}
    for weight, start, end in [("12", "x₂", "ŷ₁"), ("21", "x₁", "ŷ₂"), ("22", "x₂", "ŷ₂")]:
        detour = np.hypot(*at[weight] - at[start]) + np.hypot(*at[end] - at[weight])
        assert detour == pytest.approx(np.hypot(*at[end] - at[start]), abs=0.1)
    assert "ŷ₂ has weights (21, 22) and bias 0." in figure.alt


def test_a_network_too_large_to_label_is_drawn_by_its_sizes():
    figure = weighted_network(network((784, 30, 10)))
    assert figure == network_outline((784, 30, 10))
    assert {"784", "30", "10"} <= {text for text, *_ in labels(figure)}
