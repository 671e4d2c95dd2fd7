"""Time away, which stops a player's own clocks in the long matches that allow it."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from core.refusals import Illegal, NotNow, Refusal
from games.models import Absence, Seat, Status
from games.models.seat import STILL_PLAYING
from games.services import clocks
from games.services.holding import hold_all
from games.services.lock import Locked, lock

logger = logging.getLogger(__name__)

ALLOWANCE = timedelta(days=21)
YEAR = timedelta(days=365)
# A minute away moves a fixed deadline by a day or more. At its true cost, that could stall a match for years.
LEAST_ON_A_SCHEDULE = timedelta(days=1)


def allowance_left(user: User) -> timedelta:
    since = timezone.now() - YEAR
    used = (_cost(absence, since) for absence in user.absences.filter(end__gt=since))
    return max(timedelta(), ALLOWANCE - sum(used, timedelta()))


def go(*, user: User, length: timedelta) -> None:
    with transaction.atomic():
        user, now = _lock_account(user), timezone.now()
        if user.is_away(now):
            raise NotNow(
                "You are already away. Come back first to choose another length.", code="already_away"
            )
        if length <= timedelta():
            raise Illegal("Give a time longer than zero, such as 3 days.", code="wrong_time_away")
        if length > (left := allowance_left(user)):
            raise Illegal(
                "You have %(days)s d %(hours)s h of time away left.",
                code="time_away_used_up",
                days=left.days,
                hours=left.seconds // 3600,
            )
        on_a_schedule = user.seats.filter(
            deadline_at__isnull=False, match__allow_away=True, match__schedule__isnull=False
        )
        Absence.objects.create(
            user=user, start=now, end=now + length, has_moved_a_schedule=on_a_schedule.exists()
        )
        User.objects.filter(pk=user.pk).update(away_until=now + length)
    # A crash here costs nothing: the sweep applies every absence before it lets a deadline fall.
    _update_clocks(_match_ids(user))


def come_back(*, user: User) -> None:
    """End the time away now. The part that was not used goes back into the allowance."""
    with coming_back(user):
        pass


@contextmanager
def coming_back(user: User) -> Iterator[None]:
    """End the time away together with whatever the block does. If the block raises, the player stays away.

    It is all one transaction. Otherwise a crash could leave a match showing a deadline that is later
    than the true one, and the player would miss it. The caller must hold no lock yet.
    """
    with hold_all(lambda: _match_ids(user), players=[user]):
        now = timezone.now()
        if user.absences.filter(end__gt=now).update(end=now):
            User.objects.filter(pk=user.pk).update(away_until=now)
        yield
        _update_clocks(_match_ids(user))


def go_on_from(*, guest: User, account: User) -> None:
    """An account is away for the rest of the time that its guest was, as far as its own allowance goes."""
    if guest.away_until:
        with suppress(Refusal):  # That time is over, or the account is away already or has no allowance.
            go(user=account, length=min(guest.away_until - timezone.now(), allowance_left(account)))


def has_stopped_clock(locked: Locked, seat: Seat) -> bool:
    """Whether time away has stopped this seat's clock. It needs no query."""
    return locked.match.stops_when_away and seat.user is not None and seat.user.is_away(locked.now)


def _cost(absence: Absence, since: datetime) -> timedelta:
    length = absence.end - max(absence.start, since)
    return max(length, LEAST_ON_A_SCHEDULE) if absence.has_moved_a_schedule else length


def _lock_account(user: User) -> User:
    return User.objects.locking().get(pk=user.pk)


def _match_ids(user: User) -> list[UUID]:
    """Open rooms and series between two games are included, because a match may start at this very moment."""
    seats = user.seats.filter(STILL_PLAYING, match__allow_away=True)
    return list(seats.values_list("match", flat=True))


def _update_clocks(match_ids: Iterable[UUID]) -> None:
    for match_id in match_ids:
        try:
            with lock(match_id) as locked:
                if locked.match.status == Status.RUNNING:
                    clocks.bring_up_to_date(locked)
                    locked.changed()
        except Illegal:
            logger.error("Match %s is damaged, so its clocks do not follow a player's time away", match_id)
