from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from ann_core import IDENTITY, Replacement, neuron, record, update
from ann_core.layers import activate, add_bias, weighted_sum

NO_BIAS = Replacement(add_bias, lambda add, total, bias: add(total, 0))
NEGATED = Replacement(add_bias, lambda add, total, bias: -add(total, bias))


def seven():
    return neuron([2], [3], 1, IDENTITY)


def test_steps_are_recorded_as_they_finish():
    run = record(seven)
    assert [(call.step, call.result) for call in run.calls] == [
        (weighted_sum, 6),
        (add_bias, 7),
        (activate, 7),
        (neuron, 7),
    ]
    with pytest.raises(KeyError, match="never called update"):
        run[update]


def test_a_replacement_feeds_the_later_steps_and_ends_with_its_run():
    assert record(seven, [NO_BIAS])[activate] == 6
    assert seven() == 7


def test_replacements_of_one_step_stack():
    assert record(seven, [NO_BIAS, NEGATED]).result == -6


def test_a_failed_run_leaves_no_replacement_behind():
    with pytest.raises(ZeroDivisionError):
        record(lambda: seven() / 0, [NO_BIAS])
    assert seven() == 7


def test_a_run_inside_a_run_is_separate():
    outer = record(lambda: (record(seven).result, seven()), [NO_BIAS])
    assert outer.result == (7, 6)
    assert outer.results(neuron) == [6]


def test_threads_do_not_see_each_others_replacements():
    all_recording = Barrier(3, timeout=10)

    def overlapping():
        all_recording.wait()
        result = seven()
        all_recording.wait()
        return result

    with ThreadPoolExecutor(3) as pool:
        runs = list(pool.map(lambda each: record(overlapping, each), [[NO_BIAS], [NEGATED], []]))
    assert [run.results(neuron) for run in runs] == [[6], [-7], [7]]
