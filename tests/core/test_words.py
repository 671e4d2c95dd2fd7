from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone, translation

from core import times
from core.translation import listing, some_of
from games.rules import words


@pytest.mark.parametrize("count", range(7))
def test_lists_read_in_english_as_the_released_ones_do(count):
    names = ["Ann", "Bob", "100%", "Dan", "Eve", "Fay"][:count]
    assert (listing(names), some_of(names)) == (words.listing(names), words.some_of(names))


@pytest.mark.parametrize(
    ("seconds", "exact", "rough"),
    [
        (0, "0 days", "nothing"),
        (1, "1 second", "1 second"),
        (90, "90 seconds", "1 minute 30 seconds"),
        (3600, "1 hour", "1 hour"),
        (86460, "1441 minutes", "1 day"),
        (97200, "27 hours", "1 day 3 hours"),
        (259200, "3 days", "3 days"),
    ],
)
def test_lengths_of_time(seconds, exact, rough):
    assert (times.duration(seconds), times.span(seconds + 0.5)) == (exact, rough)


@time_machine.travel(datetime(2027, 1, 4, 8, 40, tzinfo=UTC), tick=False)
def test_dates_are_in_the_readers_zone_and_language():
    now = timezone.now()
    with timezone.override("America/New_York"):
        assert [times.moment(now + timedelta(days=days)) for days in (-9, -2, -1, 0, 1, 365)] == [
            "Sat 26 Dec 2026 03:40",
            "Sat 2 Jan 03:40",
            "yesterday 03:40",
            "today 03:40",
            "tomorrow 03:40",
            "Tue 4 Jan 03:40",
        ]
        assert times.instant(now) == "Mon 4 Jan 03:40 (America/New York)"
        with translation.override("de"):
            assert times.instant(now) == "Mo, 4. Jan., 03:40 (America/New York)"
