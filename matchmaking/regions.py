"""The queue's live regions: the Play page's chooser, a ticket's own page, and the banner on every page."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.http import player, reader
from accounts.models import User
from core import regions
from core.compiled import compiled
from core.regions import Region, Stamp, Watch
from games.models import Status
from games.reading.stamps import viewers
from games.web.boards import BOARDS
from matchmaking import hints, tickets, waiting
from matchmaking.models import Ticket
from matchmaking.pools import PACES, Pool
from matchmaking.waiting import Wishes

NO_BANNER: Stamp = ("none", "")


def _own_groups(watch: Watch) -> list[str]:
    return [hints.own_group(watch.user_id)] if watch.user_id else []


def _others_waiting(user: User | None) -> dict[Wishes, int]:
    """Bot accounts are shown how many bots are waiting, and everyone else how many people."""
    is_bot = user is not None and user.is_bot_account
    counts = waiting.counts(without=[user.pk] if user else [])
    return {wishes: count for wishes, count in counts.items() if wishes.of_bots == is_bot}


def _chooser_stamps(watches: Sequence[Watch]) -> Iterator[Stamp]:
    counts = sorted(waiting.counts().items())
    people, bots = (
        regions.digest([(wishes, count) for wishes, count in counts if wishes.of_bots == of_bots])
        for of_bots in (False, True)
    )
    bot_ids = set(
        User.objects.filter(pk__in=viewers(watches), kind=User.Kind.BOT).values_list("pk", flat=True)
    )
    own: defaultdict[int | None, list[UUID]] = defaultdict(list)
    for user_id, key in waiting.tickets().filter(user__in=viewers(watches)).values_list("user", "pk"):
        own[user_id].append(key)
    for watch in watches:
        yield bots if watch.user_id in bot_ids else people, regions.digest(sorted(own[watch.user_id]))


def _read_chooser(request: HttpRequest, key: str, stamp: Stamp) -> dict[str, Any]:
    user = reader(request)
    counts: Counter[Pool] = Counter()
    for wishes, count in _others_waiting(user).items():
        counts[wishes.pool] += count
    games = [
        {
            "name": game,
            "board": board,
            "duels": [(pool, counts[pool]) for pool in (Pool(game, pace, 2) for pace in PACES)],
            "tables": [
                (pool, counts[pool]) for pool in sorted(counts) if pool.game == game and pool.seats > 2
            ],
        }
        for game, board in BOARDS.items()
    ]
    own = waiting.tickets().filter(user=user).order_by("created_at") if user else ()
    return {"choices": games, "own_tickets": own}


def _ticket_stamps(watches: Sequence[Watch]) -> Iterator[Stamp]:
    now, keys = timezone.now(), [watch.key for watch in watches]
    found = {str(ticket.pk): ticket for ticket in Ticket.objects.filter(pk__in=keys)}
    available = set(waiting.available(now).filter(pk__in=keys).values_list("pk", flat=True))
    counts = sorted(waiting.counts().items())
    for watch in watches:
        if ticket := found.get(watch.key):
            others = [(wishes, count) for wishes, count in counts if wishes.pool == ticket.pool]
            state = (ticket.rated, ticket.accepts_unrated, ticket.ready_at > now, ticket.pk in available)
            yield ticket.status, regions.digest([state, others])
        else:
            yield ("gone",)


def _read_ticket(request: HttpRequest, key: str, stamp: Stamp) -> dict[str, Any]:
    user, now = player(request), timezone.now()
    ticket = tickets.own(user=user, ticket_id=UUID(key))
    pool = ticket.pool
    others = [(wishes, count) for wishes, count in _others_waiting(user).items() if wishes.pool == pool]
    insists_on_rated = ticket.rated and not ticket.accepts_unrated
    busy_seats = waiting.seats_in_live_play().filter(user=user).select_related("match")
    return {
        "ticket": ticket,
        "pool": pool,
        "board": BOARDS[ticket.game],
        "others": sum(count for _, count in others),
        "insists_on_rated": insists_on_rated,
        "unrated_others": sum(count for wishes, count in others if not wishes.rated),
        "insisting_others": sum(count for wishes, count in others if wishes.only_rated),
        "is_delayed": ticket.ready_at > now,
        "busy_seat": busy_seats.first() if pool.is_live else None,
        "is_away": not pool.is_live and user.is_away(now),
    }


@compiled
def _live_tickets_to_tell_of(user_ids: set[int]) -> QuerySet[Ticket, tuple[int, UUID, str | None]]:
    """Those that are waiting, and those that became a match in which their owner has yet to move."""
    is_unplayed = Q(
        match__status=Status.RUNNING,
        match__seats__user=F("user"),
        match__seats__last_moved=0,
        match__seats__is_out=False,
    )
    theirs = Ticket.objects.filter(waiting.IS_LIVE, user__in=user_ids)
    current = theirs.filter(Q(status=Ticket.Status.WAITING) | is_unplayed)
    return current.order_by("created_at").values_list("user", "pk", "match__code")


def _banner_stamps(watches: Sequence[Watch]) -> Iterator[Stamp]:
    found: dict[int | None, Stamp] = {}
    searching: dict[int | None, Stamp] = {}
    for user_id, key, code in _live_tickets_to_tell_of(viewers(watches)):
        if code:
            found[user_id] = ("found", code)
        else:
            searching[user_id] = ("searching", key)
    return ((searching | found).get(watch.user_id, NO_BANNER) for watch in watches)


CHOOSER = regions.register(
    Region(
        "find",
        "matchmaking/_find.html",
        lambda watch: [hints.EVERYONE],
        _chooser_stamps,
        _read_chooser,
        patience=1,
    )
)
TICKET = regions.register(
    Region("ticket", "matchmaking/_ticket.html", lambda watch: [hints.EVERYONE], _ticket_stamps, _read_ticket)
)
BANNER = regions.register(
    Region(
        "searching",
        "matchmaking/_banner.html",
        _own_groups,
        _banner_stamps,
        lambda request, key, stamp: {"state": stamp[0], "key": stamp[1]},
        patience=0,
    )
)
