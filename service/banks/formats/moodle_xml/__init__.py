"""Moodle XML, as Moodle's question bank exports and imports it."""

from service.banks.formats.moodle_xml.reading import read, recognises
from service.banks.formats.moodle_xml.writing import write

__all__ = ["read", "recognises", "write"]
