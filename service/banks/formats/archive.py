"""Zip files, opened only if unpacking them is safe."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from service.errors import Invalid, TooLarge

MOST_UNPACKED_BYTES = 300_000_000
MOST_ENTRIES = 120_000
"""A QTI 2.1 package has a file for each question, and may have a picture for each."""

_ENTRY_MARK = b"PK\x01\x02"
_ENCRYPTED = 0x1
_FAULTS = (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error)
_DAMAGED = "The zip file is damaged or cut short. Export it again."


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def open_zip(data: bytes) -> ZipFile:
    """Nothing is unpacked yet. ZipFile gives no more of an entry than the size that it declares."""
    # Counted first, since ZipFile lists every entry however many the file claims to have.
    if data.count(_ENTRY_MARK) > MOST_ENTRIES:
        raise TooLarge(f"The zip file holds over {MOST_ENTRIES:,} files. Split it.")
    try:
        archive = ZipFile(BytesIO(data))
    except _FAULTS:
        raise Invalid(_DAMAGED) from None
    entries = archive.infolist()
    if sum(entry.file_size for entry in entries) > MOST_UNPACKED_BYTES:
        raise TooLarge(f"It unpacks to over {MOST_UNPACKED_BYTES // 10**6} MB. Split it.")
    if any(entry.flag_bits & _ENCRYPTED for entry in entries):
        raise Invalid("The zip file has a password. Save it without one.")
    # ZipFile unpacks the other methods without a bound on memory.
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
        raise Invalid("The zip file is compressed in an unusual way. Zip it again with Deflate.")
    return archive


def unpack(archive: ZipFile, name: str) -> bytes:
    try:
        with archive.open(name) as entry:
            # Without a size, read() inflates all that is there before it checks the declared one.
            return entry.read(archive.getinfo(name).file_size + 1)
    except _FAULTS:
        raise Invalid(_DAMAGED) from None
