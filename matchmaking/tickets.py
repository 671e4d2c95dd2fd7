"""What a player does with the queue: join it, stay in it, and leave it."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.refusals import signed_out
from core import limits
from core.refusals import Illegal, NotFound, NotNow
from games.models import Seat, Source, Status
from matchmaking import hints, no_shows, seating, waiting
from matchmaking.models import Ticket
from matchmaking.pools import PACES, Pool

# After a request about the queue, its sender counts as being there for this long.
HERE_FOR = timedelta(seconds=30)
# Asking again for a daily match this soon after one was found is taken for a double press.
DOUBLE_PRESS = timedelta(seconds=5)


def join(*, user: User, pool: Pool, rated: bool = True, accepts_unrated: bool = False) -> Ticket:
    """Asking again gives the same ticket, with its place. If a rival is waiting, it comes back matched."""
    check(pool)
    ticket = _take_ticket(user.pk, pool, rated=rated, accepts_unrated=accepts_unrated)
    return _pair_at_once(ticket)


def check(pool: Pool) -> None:
    """Raises `Illegal` unless the queue offers this."""
    if pool.pace not in PACES:
        raise Illegal("The pace must be one of: %(paces)s.", code="unknown_pace", paces=", ".join(PACES))
    pool.terms(rated=False).to_store()


def own(*, user: User, ticket_id: UUID) -> Ticket:
    if ticket := user.tickets.select_related("match").filter(pk=ticket_id).first():
        return ticket
    raise NotFound("You have no such place in the queue.", code="no_such_ticket")


def accept_unrated(*, user: User, ticket_id: UUID) -> Ticket:
    if waiting.tickets().filter(user=user, pk=ticket_id).update(accepts_unrated=True, due_at=timezone.now()):
        hints.tickets_changed([user.pk])
    return _pair_at_once(own(user=user, ticket_id=ticket_id))


def cancel(*, user: User, ticket_id: UUID) -> Ticket:
    """Either the ticket is closed with no match, or its match has started and this is refused."""
    # If the ticket is being paired, the update waits for that and then finds it no longer waiting.
    close(waiting.tickets().filter(user=user, pk=ticket_id), Ticket.Status.CANCELLED)
    hints.tickets_changed([user.pk])
    ticket = own(user=user, ticket_id=ticket_id)
    if ticket.match:
        raise NotNow(
            "It is too late to cancel: your match %(match)s has started.",
            code="already_matched",
            match=ticket.match.code,
        )
    return ticket


def cancel_all(*, user: User) -> None:
    if close(waiting.tickets().filter(user=user), Ticket.Status.CANCELLED):
        hints.tickets_changed([user.pk])


def hand_over(*, guest: User, account: User) -> None:
    """A guest who signs in keeps their places, except in a pool where the account is waiting already."""
    taken = {ticket.pool for ticket in waiting.tickets().filter(user=account)}
    theirs = waiting.tickets().filter(user=guest)
    theirs.filter(pk__in=[ticket.pk for ticket in theirs if ticket.pool not in taken]).update(user=account)
    cancel_all(user=guest)
    hints.tickets_changed([account.pk])


def close(tickets: QuerySet[Ticket], status: Ticket.Status) -> int:
    return tickets.update(status=status, due_at=None, closed_at=timezone.now())


def stay(*, user: User) -> None:
    """Note that a player with no tab or socket open is still there."""
    until = timezone.now() + HERE_FOR
    # A program may ask many times a second, and that should not be a write each time.
    stale = waiting.tickets().filter(waiting.IS_LIVE, user=user, here_until__lt=until - timedelta(seconds=2))
    for ticket_id in list(stale.values_list("pk", flat=True)):
        # One row at a time, a statement never holds one ticket while it waits for another.
        stale.filter(pk=ticket_id).update(here_until=until)


def _pair_at_once(ticket: Ticket) -> Ticket:
    if ticket.is_waiting:
        seating.pair_pool(ticket.pool, only_for=ticket)
        return own(user=ticket.user, ticket_id=ticket.pk)
    return ticket


@transaction.atomic
def _take_ticket(user_id: int, pool: Pool, *, rated: bool, accepts_unrated: bool) -> Ticket:
    # The player's lock makes two presses take turns, and makes both wait for a pairing that is under way.
    user = User.objects.locking().filter(pk=user_id, is_active=True).first()
    if user is None:
        raise signed_out()
    now = timezone.now()
    wishes = {"rated": rated and not user.is_guest, "accepts_unrated": accepts_unrated}
    times = {"here_until": now + HERE_FOR, "due_at": now}
    hints.tickets_changed([user.pk])
    same = waiting.tickets().filter(user=user, **pool._asdict())
    if same.update(**wishes, **times):
        return same.get()
    if just_matched := _just_matched(user, pool, now):
        return just_matched
    limits.QUEUE_MATCHES.allow(_matches_running_or_asked_for(user))
    limits.TICKETS.spend(user.pk)
    ready_at = now + no_shows.delay_for(user, now)
    return user.tickets.create(**pool._asdict(), **wishes, **times, created_at=now, ready_at=ready_at)


def _just_matched(user: User, pool: Pool, now: datetime) -> Ticket | None:
    """The ticket of an earlier press, if it became a match that the player may not know of yet."""
    unplayed = user.seats.filter(match__status=Status.RUNNING, last_moved=0, is_out=False)
    matched = user.tickets.filter(match__in=unplayed.values("match"), **pool._asdict())
    return (matched if pool.is_live else matched.filter(closed_at__gt=now - DOUBLE_PRESS)).first()


def _matches_running_or_asked_for(user: User) -> int:
    seats = Seat.objects.filter(user=user, is_out=False, match__status=Status.RUNNING)
    return seats.filter(match__source=Source.QUEUE).count() + waiting.tickets().filter(user=user).count()
