import pytest

from service.banks.formats.source import Source

MATHS = "Find ∂ŷ/∂x ≈ ∑∏σ×é ≠ √∞"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((MATHS, each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        ("∂ŷ≈∑∏", "utf-8"),
        ("éééé" + "x" * 50_000, "utf-8"),
        ("# coding: cp1252\nCafé", "utf-8"),
        ("A stray\0 byte.", "utf-8"),
        ("Café’s 2 × 3", "cp1252"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_text_is_read_as_it_was_saved(text, encoding):
    assert Source(text.encode(encoding), "quiz").text == text
