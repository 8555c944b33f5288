"""Moodle's GIFT: questions as text, with their answers between braces."""

from service.banks.formats.gift.reading import read, recognises
from service.banks.formats.gift.writing import write

__all__ = ["read", "recognises", "write"]
