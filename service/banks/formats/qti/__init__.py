"""IMS QTI. Versions 1.2 and 2.x are read, bare or zipped. Version 1.2 is written, for Canvas."""

from service.banks.formats.qti.package import read, recognises
from service.banks.formats.qti.writing import write

__all__ = ["read", "recognises", "write"]
