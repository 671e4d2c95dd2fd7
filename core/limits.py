"""Limits for each account or address, with rates counted in the cache. docs/running.md lists them."""

import math
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache

from core import times
from core.refusals import TooMany


@dataclass(frozen=True, slots=True)
class Rate:
    what: str
    most: int
    seconds: int

    def spend(self, who: object) -> None:
        """Count one use, and refuse it if it is one too many."""
        if not settings.RATE_LIMITS:
            return
        key = self._key(who)
        try:
            used = 1 if cache.add(key, 1, self.seconds) else cache.incr(key)
        except ValueError:  # It expired between the two calls.
            return
        if used > self.most:
            raise self._refusal()

    def check(self, who: object) -> None:
        """Refuse if the uses so far have reached the limit, without counting one."""
        if settings.RATE_LIMITS and cache.get(self._key(who), 0) >= self.most:
            raise self._refusal()

    def _key(self, who: object) -> str:
        return f"rate:{self.what.replace(' ', '-')}:{who}:{int(time.time() // self.seconds)}"

    def _refusal(self) -> TooMany:
        wait = math.ceil(self.seconds - time.time() % self.seconds)
        limit = f"{self.most} in {times.duration(self.seconds)}"
        return TooMany(f"Too many {self.what}: the limit is {limit}. Try again in {wait} s.", wait)


@dataclass(frozen=True, slots=True)
class Cap:
    what: str
    most: int

    def allow(self, already: int) -> None:
        if settings.RATE_LIMITS and already >= self.most:
            raise TooMany(f"You can have {self.most} {self.what}. Close one first.", retry_after=60)


OPEN_ROOMS = Cap("open rooms", 30)
# Sockets are counted in each web process. A club of a hundred on one network has room for three tabs each.
SOCKETS = Cap("sockets", 100)
SOCKETS_OF_AN_ADDRESS = Cap("sockets with no account", 300)
SOCKETS_WITH_NO_ACCOUNT = Cap("sockets with no account", 3000)

MOVES = Rate("moves and drafts", 1200, 60)
NEW_ROOMS = Rate("new rooms", 300, 3600)
REPORTS = Rate("reports", 10, 3600)
CHAT = Rate("chat messages", 20, 60)
INVITATIONS = Rate("invitations", 60, 3600)
TESTS = Rate("test notices", 20, 600)
UPLOADS = Rate("uploads", 60, 600)
REVIEWS = Rate("reviews", 30, 3600)
API_CALLS = Rate("API requests", 3000, 60)
WRONG_CODES = Rate("wrong room codes", 60, 600)
# Reading a match of up to this many moves costs about as much as a page, and is not counted.
LONG_MATCH_MOVES = 500
LONG_MATCHES = Rate("very long matches opened or downloaded", 30, 600)


def spend_on_reading(asker: object, *, moves: int) -> None:
    """Counts work that goes through this many moves of a match. The site's own jobs have no asker."""
    if asker is not None and moves > LONG_MATCH_MOVES:
        LONG_MATCHES.spend(asker)
