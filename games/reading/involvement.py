"""Which matches some players have a part in, and what has changed in them, in two queries for them all."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet, Value

from accounts.models import User
from core.compiled import compiled
from games.models import Invitation, Match, Seat, Status, sql
from games.reading import seen
from games.reading.values import SeenMatch
from games.refusals import Damaged

ENDED = [Status.FINISHED, Status.ABANDONED, Status.CANCELLED]


class Known(NamedTuple):
    """What a reader has been told of one match."""

    version: int
    # Whether they have been told the last of it, and want no more.
    is_done: bool = False


class Reader(NamedTuple):
    user: User
    known: Mapping[UUID, Known]
    # A match that they do not know of is news only if it has not ended before this.
    since: datetime


@dataclass(slots=True)
class News:
    matches: list[SeenMatch] = field(default_factory=list)
    invitations: list[SeenMatch] = field(default_factory=list)
    # The version of each match that cannot be loaded.
    damaged: dict[UUID, int] = field(default_factory=dict)
    # The known matches that are no longer the reader's concern.
    gone: list[UUID] = field(default_factory=list)


class _Listed(NamedTuple):
    version: int
    is_invitation: bool
    # It is None while the match, or the pause that follows it in a series, goes on.
    over_at: datetime | None


def news_for(readers: Sequence[Reader]) -> list[News]:
    listed: defaultdict[int, dict[UUID, _Listed]] = defaultdict(dict)
    rows = _listing({reader.user.pk for reader in readers}, min(reader.since for reader in readers))
    for user_id, match_id, version, ended_at, next_game_at, is_invitation in rows:
        listed[user_id][match_id] = _Listed(version, bool(is_invitation), None if next_game_at else ended_at)
    own = [_recent_enough(listed[reader.user.pk], reader.since) for reader in readers]
    stale = [_stale(reader.known, listing) for reader, listing in zip(readers, own, strict=True)]
    found = sql.read_with_seats(match_id for match_ids in stale for match_id in match_ids)
    tables = {match.pk: (match, seats) for match, seats in found}
    return [_news(*each, tables) for each in zip(readers, own, stale, strict=True)]


def is_own(match: SeenMatch) -> bool:
    return bool(match.you) or (match.is_games_night and match.is_hosted_by_you)


def is_done(match: SeenMatch) -> bool:
    """Whether it is over and, in a series, can tell no more of the game that follows it."""
    return match.status in ENDED and not (match.series and match.series.next_at)


def _recent_enough(listing: Mapping[UUID, _Listed], since: datetime) -> dict[UUID, _Listed]:
    return {key: row for key, row in listing.items() if row.over_at is None or row.over_at >= since}


def _stale(known: Mapping[UUID, Known], listing: Mapping[UUID, _Listed]) -> list[UUID]:
    """The matches that are new or have changed, and the followed ones that have dropped off the list."""
    followed = {key: told.version for key, told in known.items() if not told.is_done}
    new = [key for key in listing if key not in known]
    changed = [
        key for key, version in followed.items() if key not in listing or listing[key].version > version
    ]
    return [*changed, *new]


def _news(
    reader: Reader,
    listing: Mapping[UUID, _Listed],
    stale: Sequence[UUID],
    tables: Mapping[UUID, sql.MatchWithSeats],
) -> News:
    news = News()
    # Oldest first, so that a game of a series ends before the next one begins.
    stored = sorted((tables[key] for key in stale if key in tables), key=lambda table: table[0].created_at)
    for row, seats in stored:
        try:
            match = seen.see(row, seats, reader.user)
        except Damaged:
            if row.pk in listing:
                news.damaged[row.pk] = row.version
            continue
        if is_own(match):
            news.matches.append(match)
        elif match.id in listing and listing[match.id].is_invitation and match.status == Status.OPEN:
            news.invitations.append(match)
    told = {*(match.id for match in (*news.matches, *news.invitations)), *news.damaged}
    news.gone = [key for key in reader.known if key not in told and (key in stale or key not in listing)]
    return news


@compiled
def _listing(user_ids: set[int], since: datetime) -> QuerySet[Invitation, Any]:
    """One statement, so that a match cannot slip between two of its parts. Each part has an index."""
    columns = ("id", "version", "ended_at", "next_game_at")
    of_match = [f"match__{column}" for column in columns]
    seats = Seat.objects.filter(user__in=user_ids).order_by()
    going_on, just_ended, between_games = (
        found.values_list("user", *of_match, Value(0))
        for found in (
            seats.filter(match__status__in=[Status.OPEN, Status.RUNNING]),
            seats.filter(match__status__in=ENDED, match__ended_at__gte=since),
            seats.filter(match__due_at__isnull=False, match__next_game_at__isnull=False),
        )
    )
    nights = Match.objects.filter(host__in=user_ids, night_seats__isnull=False, ended_at=None).order_by()
    invitations = Invitation.objects.filter(user__in=user_ids).order_by()
    return invitations.values_list("user", *of_match, Value(1)).union(
        going_on, just_ended, between_games, nights.values_list("host", *columns, Value(0)), all=True
    )
