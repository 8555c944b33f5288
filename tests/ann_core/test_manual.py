"""docs/ann-core.md says what the package really holds and does."""

import re
from pathlib import Path
from pkgutil import iter_modules

import pytest

import ann_core

PAGE = (Path(__file__).parents[2] / "docs" / "ann-core.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
MODULES = {module.name for module in iter_modules(ann_core.__path__)}


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_prints_what_its_comments_say(example, capsys):
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", example)


def test_every_listed_name_is_exported_and_none_hides_a_module():
    tables = PAGE[PAGE.index("## Modules") : PAGE.index("## Conventions")]
    assert set(re.findall(r"`(\w+)`", tables)) - MODULES - {"ann_core"} <= set(ann_core.__all__)
    assert not MODULES & set(ann_core.__all__)
