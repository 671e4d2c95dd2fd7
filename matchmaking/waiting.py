"""Which tickets can be paired just now. The pairing and the counts on the pages share these conditions."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import presence
from accounts.models import User
from games.models import Seat, Status
from matchmaking.models import Ticket
from matchmaking.pools import LIVE_PACES, Pool

# A match with a clock up to this long needs all of a player's attention, so their live tickets wait for it.
ABSORBING_CLOCK_SECONDS = 15 * 60

IS_LIVE = Q(pace__in=LIVE_PACES)


class Wishes(NamedTuple):
    """What a ticket asks for. Tickets with the same wishes are counted together."""

    pool: Pool
    of_bots: bool
    # Whether they want a rated match and will take no other.
    only_rated: bool
    rated: bool


def tickets() -> QuerySet[Ticket]:
    return Ticket.objects.filter(status=Ticket.Status.WAITING)


def owner_is_online() -> Q:
    return Q(user__in=presence.online_ids())


def seats_in_live_play() -> QuerySet[Seat]:
    """The seats that their players must attend to now, or will when the next game of a series starts."""
    is_in_it = Q(is_out=False) | Q(match__series_id__isnull=False)
    is_going_on = (Q(match__status=Status.RUNNING) & is_in_it) | Q(match__next_game_at__isnull=False)
    return Seat.objects.filter(is_going_on, match__turn_seconds__lte=ABSORBING_CLOCK_SECONDS)


def available(now: datetime) -> QuerySet[Ticket]:
    """A live ticket needs its owner to be there and free, and a daily one needs them not to be away."""
    is_here = Q(here_until__gt=now) | owner_is_online()
    is_free = ~Exists(seats_in_live_play().filter(user=OuterRef("user")))
    is_not_away = Q(user__away_until=None) | Q(user__away_until__lte=now)
    return tickets().filter(
        (IS_LIVE & is_here & is_free) | (~IS_LIVE & is_not_away), ready_at__lte=now, user__is_active=True
    )


def counts(*, without: Collection[int] = ()) -> Counter[Wishes]:
    """How many tickets could be paired now, leaving out those of some players."""
    rows = available(timezone.now()).exclude(user__in=without)
    columns = ("game", "pace", "seats", "user__kind", "rated", "accepts_unrated")
    counted: Counter[Wishes] = Counter()
    totals = rows.values_list(*columns).annotate(Count("id"))
    for game, pace, seats, kind, rated, accepts_unrated, count in totals:
        only_rated = rated and not accepts_unrated
        counted[Wishes(Pool(game, pace, seats), kind == User.Kind.BOT, only_rated, rated)] += count
    return counted
