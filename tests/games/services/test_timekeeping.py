from datetime import UTC, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.sleep import Sleep
from games.services.timekeeping import Pause, deadline

pytestmark = pytest.mark.once
START, SLEEP = datetime(2027, 3, 26, tzinfo=UTC), Sleep(time(23), time(7), "Europe/Paris")
lengths = st.integers(1, 200).map(lambda quarters: timedelta(minutes=15 * quarters))


@given(lengths, st.lists(st.tuples(lengths, lengths), max_size=3), lengths)
@settings(max_examples=300)
def test_a_pause_or_an_extension_adds_at_least_its_length_to_the_deadline_shown(clock, gaps, more):
    pauses, now = [], START
    for wait, length in gaps:
        shown, _ = deadline(START, clock, pauses, SLEEP, timedelta())
        pauses.append(Pause(now + wait, now := now + wait + length, "outage"))
        after, _ = deadline(START, clock, pauses, SLEEP, timedelta())
        assert after >= shown + length if pauses[-1].start < shown else after == shown
    assert (
        deadline(START, clock, pauses, SLEEP, more)[0]
        >= deadline(START, clock, pauses, SLEEP, timedelta())[0] + more
    )
