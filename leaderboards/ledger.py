"""The ledger: each finished match is counted exactly once, in a recorded order."""

import logging
import time
from datetime import timedelta

from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Match
from games.services.lock import lock
from leaderboards import counting, seasons
from leaderboards.models import ACTIVE_FOR, Change, Crowd, Entry, Habits, Ledger, Rating

logger = logging.getLogger(__name__)

SET_ASIDE = timedelta(minutes=1)


def count_new_results() -> None:
    if Ledger.objects.filter(needs_rebuild=True).exists():
        rebuild()
    _count_due()


def rebuild() -> int:
    """Work everything out again, in the recorded order. Returns how many ratings came out different.

    Each match has a transaction of its own, so play goes on. If this is cut short, the job finishes it.
    """
    with transaction.atomic():
        ledger, before = _lock_ledger(), _snapshot()
        for derived in (Rating, Crowd, Habits):
            derived.objects.all().delete()
        # The rows of running matches are left alone: a deletion may hold one while it waits for the ledger.
        counted = Change.objects.exclude(number=None)
        counted.update(number=None, at=None, points=None, gain=0, season_gain=0)
        Entry.objects.exclude(number=None).update(due_at=timezone.now())
        ledger.needs_rebuild = False
        ledger.save()
    _count_due()
    unrank_the_absent()
    after = _snapshot()
    return sum(before.get(key) != after.get(key) for key in before | after)


def is_rebuilding() -> bool:
    return _to_count_again().exists()


def _to_count_again() -> QuerySet[Entry]:
    return Entry.objects.filter(due_at__isnull=False, number__isnull=False).order_by("number")


def _count_due() -> None:
    new = Entry.objects.filter(number=None, due_at__lte=timezone.now()).order_by("match__ended_at")
    while is_rebuilding() or new.exists():
        with transaction.atomic():
            ledger = _lock_ledger()
            if not (entry := _to_count_again().first() or new.first()):
                return
            is_news = _count(ledger, entry)
        if is_news:
            with lock(entry.match_id) as locked:
                locked.changed()  # Open result pages now have a change to show.
        if connection.vendor == "sqlite":
            time.sleep(0.02)  # Its writers only poll for the lock, and would never find a gap.


def _count(ledger: Ledger, entry: Entry) -> bool:
    """Whether it was rated for the first time."""
    is_new, row = entry.number is None, Entry.objects.filter(pk=entry.pk)
    try:
        with transaction.atomic():
            if is_new:
                entry.number = ledger.count = ledger.count + 1
                ledger.save()
            row.update(number=entry.number, due_at=None)
            return counting.count(entry) and is_new
    except (InterfaceError, OperationalError):
        raise  # No fault of the match's, so it keeps its place for the next tick.
    except Exception:
        logger.exception("Could not count match %s; it is set aside", entry.match_id)
        row.update(number=None, due_at=timezone.now() + SET_ASIDE)
        return False


@transaction.atomic
def unrank_the_absent() -> None:
    """Those who are gone or banned leave every board. The idle leave only the all-time ones."""
    _lock_ledger()
    ranked = Rating.objects.filter(is_ranked=True)
    for absent in (Q(user=None), Q(season=seasons.ALL_TIME, played_at__lt=timezone.now() - ACTIVE_FOR)):
        for rating in ranked.filter(absent):
            _unrank(rating)


@transaction.atomic
def follow_standing(user: User) -> None:
    """A ban takes a player off every board, and lifting it puts them back."""
    _lock_ledger()
    for rating in Rating.objects.filter(competitor__user=user):
        counting.join_crowd(rating, -1)
        rating.user, rating.is_ranked = (user, rating.is_established) if user.is_active else (None, False)
        rating.save()
        counting.join_crowd(rating, +1)
    unrank_the_absent()


def take_off_the_boards(user: User) -> None:
    """Close up the places below a player whose account is being deleted, in the deletion's transaction."""
    # A ban locks the player and then the ledger. The same order here keeps the two from deadlocking.
    User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()
    _lock_ledger()
    for rating in Rating.objects.filter(user=user, is_ranked=True):
        _unrank(rating)


def _unrank(rating: Rating) -> None:
    counting.join_crowd(rating, -1)
    Rating.objects.filter(pk=rating.pk).update(is_ranked=False)


def strike_out(match: Match) -> None:
    """Every later rating may depend on it, so the job rebuilds them all."""
    ledger = _lock_ledger()
    if Entry.objects.filter(match=match).delete()[0]:
        ledger.needs_rebuild = True
        ledger.save()


def _lock_ledger() -> Ledger:
    return Ledger.objects.select_for_update().get_or_create(pk=1)[0]


def _snapshot() -> dict[object, object]:
    return {
        row[:2]: row[2:]
        for row in Rating.objects.values_list("competitor", "season", "mu", "sigma", "matches")
    }
