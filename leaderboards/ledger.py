"""Counting finished matches into ratings and habits: each exactly once, in a recorded order."""

import logging
from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models import Match, Seat
from games.rules import habits
from games.rules.base import Result
from games.rules.errors import Illegal
from games.services.lock import lock
from leaderboards import seasons, skill
from leaderboards.models import ACTIVE_FOR, RIVALS_TO_RANK, Change, Crowd, Entry, Habits, Ledger, Rating

logger = logging.getLogger(__name__)


def count_new_results() -> None:
    if Ledger.objects.filter(needs_rebuild=True).exists():
        rebuild()
    waiting = Entry.objects.filter(number=None).select_related("match").order_by("match__ended_at")
    while waiting.exists():
        with transaction.atomic():
            ledger = _lock_ledger()
            if not (entry := waiting.first()):
                return
            entry.number = ledger.count = ledger.count + 1
            Entry.objects.filter(pk=entry.pk).update(number=entry.number)
            ledger.save()
            is_rated = _count(entry)
        if is_rated:
            with lock(entry.match_id) as locked:
                locked.changed()  # Open result pages now have a change to show.


@transaction.atomic
def rebuild() -> int:
    """Work everything out again, in the recorded order. Returns how many ratings came out different."""
    ledger, before = _lock_ledger(), _snapshot()
    Rating.objects.all().delete()
    Crowd.objects.all().delete()
    Habits.objects.all().delete()
    Change.objects.update(number=None, at=None, points=None, gain=0, season_gain=0)
    for entry in Entry.objects.exclude(number=None).select_related("match").order_by("number").iterator():
        _count(entry)
    unrank_the_absent()
    ledger.needs_rebuild = False
    ledger.save()
    after = _snapshot()
    return sum(before.get(key) != after.get(key) for key in before | after)


@transaction.atomic
def unrank_the_absent() -> None:
    """Those who are gone or banned leave every board. The idle leave only the all-time ones."""
    _lock_ledger()
    ranked = Rating.objects.filter(is_ranked=True)
    for absent in (Q(user=None), Q(season=seasons.ALL_TIME, played_at__lt=timezone.now() - ACTIVE_FOR)):
        for rating in ranked.filter(absent):
            _join_crowd(rating, -1)
            Rating.objects.filter(pk=rating.pk).update(is_ranked=False)


@transaction.atomic
def follow_standing(user: User) -> None:
    """A ban takes a player off every board, and lifting it puts them back."""
    _lock_ledger()
    for rating in Rating.objects.filter(competitor__user=user):
        _join_crowd(rating, -1)
        rating.user, rating.is_ranked = (user, rating.is_established) if user.is_active else (None, False)
        rating.save()
        _join_crowd(rating, +1)
    unrank_the_absent()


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


def _count(entry: Entry) -> bool:
    """Whether the match was rated."""
    match, seats = entry.match, list(entry.match.seats.all())
    places = [seat.place or 0 for seat in seats]
    try:
        _add_habits(match, seats, Result(tuple(places), match.ending))
    except Illegal:
        logger.exception("The log of match %s cannot be read, so it adds nothing to habits", match.id)

    changes = list(Change.objects.filter(match=match).select_related("competitor__user").order_by("seat"))
    if changes:
        assert match.ended_at
        all_time = _rate(changes, places, seasons.ALL_TIME, match.ended_at)
        in_season = _rate(changes, places, seasons.season_of(match.ended_at), match.ended_at)
        for change, (points, gain), (_, season_gain) in zip(changes, all_time, in_season, strict=True):
            change.number, change.at = entry.number, match.ended_at
            change.points, change.gain, change.season_gain = points, gain, season_gain
            change.save()
    return bool(changes)


def _rate(
    changes: Sequence[Change], places: Sequence[int], season: str, at: datetime
) -> list[tuple[int, int]]:
    """Each seat's new points and its gain."""
    table = [change.competitor for change in changes]
    known = {
        rating.competitor_id: rating for rating in Rating.objects.filter(competitor__in=table, season=season)
    }
    ratings = [
        known.get(c.pk)
        or Rating(
            competitor=c, user=c.user if c.user and c.user.is_active else None, game=c.game, season=season
        )
        for c in table
    ]
    outcomes = []
    for rating, after in zip(ratings, skill.rate([rating.skill for rating in ratings], places), strict=True):
        outcomes.append((after.points, after.points - rating.points))
        _join_crowd(rating, -1)
        met = [*rating.rivals, *(rival.pk for rival in table if rival.pk != rating.competitor_id)]
        rating.mu, rating.sigma, rating.points = after.mu, after.sigma, after.points
        rating.matches, rating.played_at = rating.matches + 1, at
        rating.rivals = list(dict.fromkeys(met))[:RIVALS_TO_RANK]
        rating.is_ranked = rating.is_established and rating.user_id is not None
        rating.save()
        _join_crowd(rating, +1)
    return outcomes


def _join_crowd(rating: Rating, change: int) -> None:
    if rating.is_ranked:
        crowd, _ = Crowd.objects.get_or_create(game=rating.game, season=rating.season, points=rating.points)
        crowd.players += change
        crowd.save(update_fields=["players"])


def _add_habits(match: Match, seats: Sequence[Seat], result: Result) -> None:
    rules = match.rules
    events = (
        event
        for stored in match.moves.values_list("events", flat=True)
        for event in rules.events.load(stored)
    )
    counts = habits.count(rules, events, result)
    sums: list[tuple[int | None, Counter[str]]] = [
        (seat.user_id, own) for seat, own in zip(seats, counts, strict=True) if seat.user_id
    ]
    if not match.private and not any(seat.bot for seat in seats):
        sums.append((None, sum(counts, Counter(["matches"]))))
    for user_id, more in sums:
        row, _ = Habits.objects.get_or_create(user_id=user_id, game=match.game, private=match.private)
        row.counts = Counter(row.counts) + more
        row.save(update_fields=["counts"])
