"""Time away, which stops a player's own clocks in the long matches that allow it."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Absence, Status
from games.refusals import NotNow
from games.rules.errors import Illegal
from games.services import clocks
from games.services.lock import lock

ALLOWANCE = timedelta(days=21)
YEAR = timedelta(days=365)


def allowance_left(user: User) -> timedelta:
    since = timezone.now() - YEAR
    used = (absence.end - max(absence.start, since) for absence in user.absences.filter(end__gt=since))
    return max(timedelta(), ALLOWANCE - sum(used, timedelta()))


def go(*, user: User, length: timedelta) -> None:
    with transaction.atomic():
        user, now = _locked(user), timezone.now()
        if user.is_away(now):
            raise NotNow("You are already away. Come back first to choose another length.")
        if length <= timedelta():
            raise Illegal("Give a time longer than zero, such as 3 days.")
        if length > (left := allowance_left(user)):
            raise Illegal(f"You have {left.days} d {left.seconds // 3600} h of time away left.")
        Absence.objects.create(user=user, start=now, end=now + length)
        User.objects.filter(pk=user.pk).update(away_until=now + length)
    _tell_matches(user)


def come_back(*, user: User) -> None:
    """What was not used goes back into the allowance."""
    with transaction.atomic():
        user, now = _locked(user), timezone.now()
        if user.absences.filter(end__gt=now).update(end=now):
            User.objects.filter(pk=user.pk).update(away_until=now)
    _tell_matches(user)


def _locked(user: User) -> User:
    return User.objects.select_for_update(no_key=True).get(pk=user.pk)


def _tell_matches(user: User) -> None:
    for seat in user.seats.filter(match__status=Status.RUNNING):
        with lock(seat.match_id) as locked:
            clocks.bring_up_to_date(locked)
            locked.changed()
