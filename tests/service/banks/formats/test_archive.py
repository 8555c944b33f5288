import pytest

from service.banks.formats import archive
from service.errors import Invalid, TooLarge
from tests.service.banks.formats.xml_banks import zipped

DATA = zipped({"a": "x" * 600, "b": "y" * 600})


def test_an_entry_is_unpacked():
    assert archive.unpack(archive.open_zip(DATA), "b") == b"y" * 600


@pytest.mark.parametrize(("limit", "value"), [("MOST_UNPACKED_BYTES", 1000), ("MOST_ENTRIES", 1)])
def test_a_zip_over_a_limit_is_refused(monkeypatch, limit, value):
    monkeypatch.setattr(archive, limit, value)
    with pytest.raises(TooLarge):
        archive.open_zip(DATA)


def test_a_zip_that_is_cut_short_is_refused():
    with pytest.raises(Invalid, match="damaged"):
        archive.open_zip(DATA[:-30])


def test_a_damaged_entry_is_refused():
    damaged = archive.open_zip(DATA[:32] + b"\xff\xff" + DATA[34:])
    with pytest.raises(Invalid, match="damaged"):
        archive.unpack(damaged, "a")
