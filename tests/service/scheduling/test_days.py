from datetime import datetime

import pytest

from service.scheduling.days import study_day


@pytest.mark.parametrize(
    ("moment", "zone", "hour", "day"),
    [
        ("2030-11-15T08:59Z", "America/New_York", 4, "2030-11-14"),
        ("2030-11-15T09:00Z", "America/New_York", 4, "2030-11-15"),
        ("2015-10-25T22:59Z", "Europe/Berlin", 0, "2015-10-25"),  # a day of 25 hours
        ("2015-10-25T23:00Z", "Europe/Berlin", 0, "2015-10-26"),
        ("2015-03-29T00:59Z", "Europe/Berlin", 2, "2015-03-28"),  # 02:00 is skipped that night
        ("2015-03-29T01:00Z", "Europe/Berlin", 2, "2015-03-29"),
        ("2030-01-01T22:15Z", "Asia/Kathmandu", 4, "2030-01-02"),
    ],
)
def test_a_day_starts_by_the_local_clock(moment, zone, hour, day):
    assert study_day(datetime.fromisoformat(moment), zone, hour).isoformat() == day


def test_a_time_with_no_zone_is_refused():
    with pytest.raises(ValueError, match="no time zone"):
        study_day(datetime.fromisoformat("2030-01-01T12:00"), "UTC", 4)
