"""The time for Celery's scheduler, which would send no tick for an hour if the clock went back by one."""

import time
from datetime import UTC, datetime, timedelta

_BEGAN_AT = datetime.now(UTC) - timedelta(seconds=time.monotonic())


def now() -> datetime:
    """The time as it would be if nobody had set the clock since this process began."""
    return _BEGAN_AT + timedelta(seconds=time.monotonic())
