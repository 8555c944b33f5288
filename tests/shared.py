"""Reference data that is kept beside the checkout, not in it."""

import json
from pathlib import Path

import pytest

SHARED = Path(__file__).parents[2] / "shared" / "data"


def shared_json(name):
    if not (SHARED / name).exists():
        pytest.skip(f"../shared/data/{name} is not beside this checkout")
    return json.loads((SHARED / name).read_text())
