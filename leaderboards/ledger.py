"""The ledger: each finished match is counted exactly once, in a recorded order."""

import logging
import time
from collections import Counter
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from core.compiled import compiled
from core.database import DATABASE_FAILURES
from games.models import Match
from games.services.lock import lock
from leaderboards import counting, seasons
from leaderboards.models import ACTIVE_FOR, Change, Entry, Habits, Ledger, Rating, RatingCount, Streak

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
        for derived in (Rating, RatingCount, Streak, Habits):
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
    return bool(_next_to_count_again())


@compiled
def _next_to_count_again() -> QuerySet[Entry, int | None]:
    return _to_count_again().values_list("number", flat=True)[:1]


def _to_count_again() -> QuerySet[Entry]:
    return Entry.objects.filter(due_at__isnull=False, number__isnull=False).order_by("number")


def _count_due() -> None:
    new = Entry.objects.filter(number=None, due_at__lte=timezone.now()).order_by("match__ended_at")
    while is_rebuilding() or new.exists():
        with transaction.atomic():
            ledger = _lock_ledger()
            if not (entry := _to_count_again().first() or new.first()):
                return
            was_newly_rated = _count(ledger, entry)
        if was_newly_rated:
            with lock(entry.match_id) as locked:
                locked.changed()  # Open result pages now have a change to show.
        if connection.vendor == "sqlite":
            time.sleep(0.02)  # Other writers only poll for SQLite's lock, so they need a gap to get it.


def _count(ledger: Ledger, entry: Entry) -> bool:
    """Counts one match, and returns whether that rated it for the first time."""
    is_new, row = entry.number is None, Entry.objects.filter(pk=entry.pk)
    try:
        with transaction.atomic():
            if is_new:
                entry.number = ledger.count = ledger.count + 1
                ledger.save()
            row.update(number=entry.number, due_at=None)
            return counting.count(entry) and is_new
    except DATABASE_FAILURES:
        raise  # The database failed, not the match, so the match keeps its place in the order.
    except Exception:
        logger.exception("Could not count match %s; it is set aside", entry.match_id)
        row.update(number=None, due_at=timezone.now() + SET_ASIDE)
        return False


@transaction.atomic
def unrank_the_absent() -> None:
    """Deleted and banned players lose every place. Inactive players lose only their all-time places."""
    _lock_ledger()
    ranked = Rating.objects.filter(is_ranked=True)
    for absent in (Q(user=None), Q(season=seasons.ALL_TIME, played_at__lt=timezone.now() - ACTIVE_FOR)):
        for rating in ranked.filter(absent):
            _unrank(rating)


@transaction.atomic
def follow_account(user: User) -> None:
    """A ban takes a player off every board until it is lifted. A new bot account leaves the people's."""
    _lock_ledger()
    for rating in Rating.objects.filter(competitor__user=user).select_related("competitor__user"):
        counting.adjust_rating_count(rating, -1)
        rating.user = rating.competitor.listed_user
        rating.is_ranked = rating.is_established and rating.user is not None
        rating.save()
        counting.adjust_rating_count(rating, +1)
    unrank_the_absent()


def take_off_the_boards(user: User) -> None:
    """Close up the places below a player whose account is being deleted, in the deletion's transaction."""
    # A ban locks the player and then the ledger. The same order here keeps the two from deadlocking.
    User.objects.locking().filter(pk=user.pk).first()
    _lock_ledger()
    for rating in Rating.objects.filter(user=user, is_ranked=True):
        _unrank(rating)


def move_habits(*, source: User, target: User) -> None:
    """For an account that has taken over another's matches. Call it in that transaction."""
    _lock_ledger()
    for habits in Habits.objects.filter(user=source):
        row, _ = Habits.objects.get_or_create(user=target, game=habits.game, private=habits.private)
        row.counts = Counter(row.counts) + Counter(habits.counts)
        row.save(update_fields=["counts"])
        habits.delete()


def _unrank(rating: Rating) -> None:
    counting.adjust_rating_count(rating, -1)
    Rating.objects.filter(pk=rating.pk).update(is_ranked=False)


def strike_out(match: Match) -> None:
    """Removes a voided match. Every later rating may depend on it, so the job then rebuilds them all."""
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
