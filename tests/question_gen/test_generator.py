import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, islice
from pathlib import Path

import pytest

from question_gen import FAMILIES, generate, questions

ROOT = Path(__file__).parents[2]
BASIC = [FAMILIES[id] for id in ("neuron-output", "mlp-param-count", "gd-update")]


def python(code, cwd=ROOT, **environment):
    return subprocess.run(
        [sys.executable, "-c", code],
        cwd=cwd,
        env={**os.environ, "PYTHONUTF8": "1", **environment},
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout.strip()


def key_position(question):
    return [option.correct for option in question.options].index(True)


def test_a_seed_gives_the_same_question_in_any_thread_and_order():
    in_turn = [generate(BASIC[0], seed) for seed in range(20)]
    with ThreadPoolExecutor(4) as pool:
        backwards = list(pool.map(lambda seed: generate(BASIC[0], seed), range(19, -1, -1)))
    assert backwards[::-1] == in_turn


def test_a_seed_gives_the_same_question_in_another_process():
    code = (
        "from question_gen import FAMILIES, generate\n"
        "print([generate(FAMILIES['gd-update'], seed, 2) for seed in range(20)])"
    )
    here = [generate(FAMILIES["gd-update"], seed, 2) for seed in range(20)]
    assert python(code, PYTHONHASHSEED="1") == repr(here)


def test_keys_from_one_seed_have_independent_positions():
    across_families = [
        [key_position(generate(each, seed)) for seed in range(200)] for each in BASIC
    ]
    in_one_run = [key_position(each) for each in islice(questions(BASIC[2], seed=1), 201)]
    for a, b in (*combinations(across_families, 2), (in_one_run[1:], in_one_run[:-1])):
        # 50 matches are expected, with a standard deviation of 6.
        assert 25 < sum(x == y for x, y in zip(a, b, strict=True)) < 75


def test_a_named_tier_is_kept_and_an_unknown_one_refused():
    asked = [generate(BASIC[1], seed=5, tier=tier) for tier in (1, 2)]
    assert [(each.tier, len(each.givens["layers"])) for each in asked] == [(1, 3), (2, 4)]
    with pytest.raises(ValueError, match="Choose 1, 2 or 3"):
        questions(BASIC[1], seed=5, tier=4)


def test_the_family_in_the_guide_works_with_no_other_change(tmp_path):
    guide = (ROOT / "docs" / "families.md").read_text(encoding="utf-8")
    definition = guide.split("```python\n")[1].split("```")[0]
    shutil.copytree(ROOT / "question_gen", tmp_path / "question_gen")
    (tmp_path / "question_gen" / "families" / "new.py").write_text(definition, encoding="utf-8")
    code = (
        "from question_gen import FAMILIES, generate\n"
        "question = generate(FAMILIES['weighted-input'], seed=0, tier=1)\n"
        "print(*question.givens.values(), *(o.value for o in question.options if o.correct))"
    )
    x, w, b, key = map(float, python(code, cwd=tmp_path, PYTHONPATH=str(ROOT)).split())
    assert key == pytest.approx(w * x + b)
