"""Limits for each account or address, with rates counted in the cache. docs/running.md lists them."""

import math
import time
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace

from django.conf import settings
from django.core.cache import cache

from core import times
from core.refusals import TooMany
from core.sentences import Sentence, plural_sentence, sentence


@dataclass(frozen=True, slots=True)
class Rate:
    """At most so many uses in each period. The wording may use `most`, `period` and `wait`."""

    wording: Sentence
    _: KW_ONLY
    code: str
    most: int
    seconds: int

    def spend(self, who: object, uses: int = 1) -> None:
        """Count one use or several, and refuse them if they go past the limit."""
        if self.count(who, uses) > self.most:
            raise self._refusal()

    def count(self, who: object, uses: int = 1) -> int:
        """Count them without refusing any, and give the number of uses so far."""
        if not settings.RATE_LIMITS:
            return 0
        key = self._key(who)
        try:
            return uses if cache.add(key, uses, self.seconds) else cache.incr(key, uses)
        except ValueError:  # It expired between the two calls.
            return 0

    def check(self, who: object) -> None:
        """Refuse if the uses so far have reached the limit, without counting one."""
        if settings.RATE_LIMITS and cache.get(self._key(who), 0) >= self.most:
            raise self._refusal()

    def _key(self, who: object) -> str:
        return f"rate:{self.code}:{who}:{int(time.time() // self.seconds)}"

    def _refusal(self) -> TooMany:
        wait = math.ceil(self.seconds - time.time() % self.seconds)
        # As text, the numbers are not grouped in thousands.
        values = {"most": str(self.most), "period": times.duration_phrase(self.seconds), "wait": str(wait)}
        return TooMany(replace(self.wording, values=values), wait, code=self.code)


@dataclass(frozen=True, slots=True)
class Cap:
    """At most so many things at once."""

    wording: Callable[[int], Sentence]
    _: KW_ONLY
    code: str
    most: int

    def allow(self, already: int) -> None:
        if settings.RATE_LIMITS and already >= self.most:
            raise TooMany(self.wording(self.most), retry_after=60, code=self.code)


def _most_open_rooms(count: int) -> Sentence:
    return plural_sentence(
        "You can have %(count)s open room. Close it first.",
        "You can have %(count)s open rooms. Close one first.",
        count=count,
    )


def _most_queue_matches(count: int) -> Sentence:
    return plural_sentence(
        "You can have %(count)s match from the queue, running or asked for. Finish it first.",
        "You can have %(count)s matches from the queue, running or asked for. Finish one first.",
        count=count,
    )


def _most_sockets(count: int) -> Sentence:
    return plural_sentence(
        "You can have %(count)s socket. Close it first.",
        "You can have %(count)s sockets. Close one first.",
        count=count,
    )


def _most_sockets_with_no_account(count: int) -> Sentence:
    return plural_sentence(
        "You can have %(count)s socket with no account. Close it first.",
        "You can have %(count)s sockets with no account. Close one first.",
        count=count,
    )


def _most_friends(count: int) -> Sentence:
    return plural_sentence(
        "You can have %(count)s friend. Remove them first.",
        "You can have %(count)s friends. Remove one first.",
        count=count,
    )


def _most_friend_requests(count: int) -> Sentence:
    return plural_sentence(
        "You can have %(count)s friend request waiting. Withdraw it first.",
        "You can have %(count)s friend requests waiting. Withdraw one first.",
        count=count,
    )


def _most_clubs(count: int) -> Sentence:
    return plural_sentence(
        "You can be in %(count)s club. Leave it first.",
        "You can be in %(count)s clubs. Leave one first.",
        count=count,
    )


def _most_members(count: int) -> Sentence:
    return plural_sentence(
        "This club is full: it can have %(count)s member.",
        "This club is full: it can have %(count)s members.",
        count=count,
    )


def _most_tournaments(count: int) -> Sentence:
    return plural_sentence(
        "You can run %(count)s tournament at a time. Let it finish, or cancel it.",
        "You can run %(count)s tournaments at a time. Let one finish, or cancel it.",
        count=count,
    )


def _most_entries(count: int) -> Sentence:
    return plural_sentence(
        "You can play in %(count)s tournament at a time. Withdraw from it first.",
        "You can play in %(count)s tournaments at a time. Withdraw from one first.",
        count=count,
    )


TOURNAMENTS = Cap(_most_tournaments, code="too_many_tournaments", most=20)
TOURNAMENT_ENTRIES = Cap(_most_entries, code="too_many_entries", most=30)
CLUBS = Cap(_most_clubs, code="too_many_clubs", most=50)
CLUB_MEMBERS = Cap(_most_members, code="club_full", most=1000)
FRIENDS = Cap(_most_friends, code="too_many_friends", most=300)
WAITING_FRIEND_REQUESTS = Cap(_most_friend_requests, code="too_many_waiting_requests", most=50)
OPEN_ROOMS = Cap(_most_open_rooms, code="too_many_open_rooms", most=30)
QUEUE_MATCHES = Cap(_most_queue_matches, code="too_many_queue_matches", most=30)
# Sockets are counted in each web process. A club of a hundred on one network has room for three tabs each.
SOCKETS = Cap(_most_sockets, code="too_many_sockets", most=100)
SOCKETS_OF_AN_ADDRESS = Cap(_most_sockets_with_no_account, code="too_many_sockets", most=300)
SOCKETS_WITH_NO_ACCOUNT = Cap(_most_sockets_with_no_account, code="too_many_sockets", most=3000)

MOVES = Rate(
    sentence("Too many moves and drafts: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_moves",
    most=1200,
    seconds=60,
)
NEW_ROOMS = Rate(
    sentence("Too many new rooms: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_new_rooms",
    most=300,
    seconds=3600,
)
# For each address. A club of a hundred on one network fits, even if everyone needs a second try.
NEW_GUESTS = Rate(
    sentence(
        "Too many new guests on your network: the limit is %(most)s in %(period)s. "
        "Sign in, or try again in %(wait)s s."
    ),
    code="too_many_guests",
    most=200,
    seconds=3600,
)
NEW_CLUBS = Rate(
    sentence("Too many new clubs: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_new_clubs",
    most=20,
    seconds=3600,
)
NEW_TOURNAMENTS = Rate(
    sentence("Too many new tournaments: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_new_tournaments",
    most=60,
    seconds=3600,
)
ENTERING = Rate(
    sentence("Too many tournament entries: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_new_entries",
    most=60,
    seconds=3600,
)
# Two full fields fit.
TOURNAMENT_INVITATIONS = Rate(
    sentence("Too many invitations: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_tournament_invitations",
    most=600,
    seconds=3600,
)
# An organiser's acts of which every entrant is told.
TOURNAMENT_NEWS = Rate(
    sentence(
        "Too many announcements, corrections and delays: the limit is %(most)s in %(period)s. "
        "Try again in %(wait)s s."
    ),
    code="too_many_announcements",
    most=60,
    seconds=3600,
)
REPORTS = Rate(
    sentence("Too many reports: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_reports",
    most=10,
    seconds=3600,
)
TICKETS = Rate(
    sentence("Too many searches for a match: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_tickets",
    most=600,
    seconds=3600,
)
CHAT = Rate(
    sentence("Too many chat messages: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_messages",
    most=20,
    seconds=60,
)
INVITATIONS = Rate(
    sentence("Too many invitations: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_invitations",
    most=60,
    seconds=3600,
)
FRIEND_REQUESTS = Rate(
    sentence("Too many friend requests: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_friend_requests",
    most=30,
    seconds=3600,
)
TESTS = Rate(
    sentence("Too many test notices: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_test_notices",
    most=20,
    seconds=600,
)
UPLOADS = Rate(
    sentence("Too many uploads: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_uploads",
    most=60,
    seconds=600,
)
REVIEWS = Rate(
    sentence("Too many reviews: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_reviews",
    most=30,
    seconds=3600,
)
# Answers, hints and giving up. Planning counts as `MOVES`.
PUZZLE_TRIES = Rate(
    sentence("Too many tries at puzzles: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_puzzle_tries",
    most=120,
    seconds=60,
)
PICTURES = Rate(
    sentence("Too many preview pictures: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_pictures",
    most=30,
    seconds=60,
)
API_CALLS = Rate(
    sentence("Too many API requests: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_requests",
    most=3000,
    seconds=60,
)
WRONG_CODES = Rate(
    sentence("Too many wrong codes: the limit is %(most)s in %(period)s. Try again in %(wait)s s."),
    code="too_many_wrong_codes",
    most=60,
    seconds=600,
)
# Reading a match of up to this many moves costs about as much as a page, and is not counted.
LONG_MATCH_MOVES = 500
LONG_MATCHES = Rate(
    sentence(
        "Too many very long matches opened or downloaded: the limit is %(most)s in %(period)s. "
        "Try again in %(wait)s s."
    ),
    code="too_many_long_matches",
    most=30,
    seconds=600,
)


def spend_on_reading(asker: object, *, moves: int) -> None:
    """Counts work that goes through this many moves of a match. The site's own jobs have no asker."""
    if asker is not None and moves > LONG_MATCH_MOVES:
        LONG_MATCHES.spend(asker)
