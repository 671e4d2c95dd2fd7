"""Players who are found a match and then never move. Doing it again makes their next tickets wait."""

from datetime import datetime, timedelta

from django.db.models import Q

from accounts.models import User
from games.models import Match
from matchmaking.models import Ticket

# A no-show is forgotten after this long, or after this many more matches from the queue.
REMEMBERED_FOR = timedelta(days=7)
MATCHES_REMEMBERED = 10
# By the number of no-shows that are remembered. The first is forgiven.
DELAYS = tuple(timedelta(minutes=minutes) for minutes in (0, 0, 2, 5, 15))


def record(match: Match) -> None:
    """For a match that has ended. A player whose rival left before they could move is not to blame."""
    absent = match.seats.filter(Q(misses__gt=0) | Q(place__gt=1), last_moved=0)
    Ticket.objects.filter(match=match, user__in=absent.values("user")).update(is_no_show=True)


def forgive(match: Match) -> None:
    Ticket.objects.filter(match=match).update(is_no_show=False)


def delay_for(user: User, now: datetime) -> timedelta:
    matched = user.tickets.filter(status=Ticket.Status.MATCHED, closed_at__gt=now - REMEMBERED_FOR)
    count = sum(matched.order_by("-closed_at").values_list("is_no_show", flat=True)[:MATCHES_REMEMBERED])
    return DELAYS[min(count, len(DELAYS) - 1)]
