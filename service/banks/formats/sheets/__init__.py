"""Spreadsheets, as CSV, TSV or XLSX, with one question in each row."""

from service.banks.formats.sheets.reading import read, recognises
from service.banks.formats.sheets.writing import write

__all__ = ["read", "recognises", "write"]
