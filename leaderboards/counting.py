"""What one finished match adds to ratings, streaks and habits. The caller holds the ledger's lock."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from core.refusals import Illegal
from games.models import Match, Seat
from games.models.match import Company
from games.rules import habits
from games.rules.base import Result
from leaderboards import seasons, skill
from leaderboards.models import RIVALS_TO_RANK, Change, Competitor, Entry, Habits, Rating, RatingCount, Streak

logger = logging.getLogger(__name__)


def count(entry: Entry) -> bool:
    """Counts one match, and returns whether it was rated."""
    match, seats = entry.match, list(entry.match.seats.all())
    places = [seat.place or 0 for seat in seats]
    _add_to_streaks(match, seats)
    try:
        _add_habits(match, seats, Result(tuple(places), match.ending))
    except Illegal:
        logger.exception("The log of match %s cannot be read, so it adds nothing to habits", match.id)

    changes = list(Change.objects.filter(match=match).select_related("competitor__user").order_by("seat"))
    if changes:
        assert match.ended_at
        for change in changes:
            change.is_private = match.private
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
    """Updates the ratings of one season, and returns each seat's new points and its gain."""
    table = [change.competitor for change in changes]
    known = {
        rating.competitor_id: rating for rating in Rating.objects.filter(competitor__in=table, season=season)
    }
    ratings = [known.get(competitor.pk) or _first_rating(competitor, season, at) for competitor in table]
    outcomes = []
    skills = skill.rate([rating.skill for rating in ratings], places)
    for change, rating, rated in zip(changes, ratings, skills, strict=True):
        after = replace(rated, mu=min(rated.mu, rating.mu)) if change.was_removed else rated
        outcomes.append((after.points, after.points - rating.points))
        adjust_rating_count(rating, -1)
        met = [*rating.rivals, *(rival.pk for rival in table if rival.pk != rating.competitor_id)]
        rating.mu, rating.sigma, rating.points = after.mu, after.sigma, after.points
        rating.matches, rating.played_at = rating.matches + 1, max(rating.played_at, at)
        if change.is_private:
            rating.private_matches += 1
        rating.rivals = list(dict.fromkeys(met))[:RIVALS_TO_RANK]
        rating.is_ranked = rating.is_established and rating.user_id is not None
        rating.save()
        adjust_rating_count(rating, +1)
    return outcomes


def _first_rating(competitor: Competitor, season: str, at: datetime) -> Rating:
    return Rating(
        competitor=competitor,
        user=competitor.listed_user,
        game=competitor.game,
        ladder=competitor.ladder,
        season=season,
        played_at=at,
    )


def adjust_rating_count(rating: Rating, change: int) -> None:
    """Call this with -1 before changing a rating's points or `is_ranked`, and with +1 afterwards."""
    if rating.is_ranked:
        row, _ = RatingCount.objects.get_or_create(
            game=rating.game, ladder=rating.ladder, season=rating.season, points=rating.points
        )
        row.players += change
        row.save(update_fields=["players"])


def _add_to_streaks(match: Match, seats: Sequence[Seat]) -> None:
    people = {seat.user_id: seat for seat in seats if seat.user_id}
    is_draw = all(seat.place == 1 for seat in seats)
    so_far = Streak.objects.filter(user__in=people, game=match.game)
    lengths = {(streak.user_id, streak.with_private, streak.outcome): streak.length for streak in so_far}
    streaks = []
    for user_id, seat in people.items():
        outcome = "drawn" if is_draw else "won" if seat.place == 1 else "lost"
        for with_private in [True] if match.private else [True, False]:
            length = lengths.get((user_id, with_private, outcome), 0) + 1
            streaks.append(
                Streak(
                    user_id=user_id,
                    game=match.game,
                    with_private=with_private,
                    outcome=outcome,
                    length=length,
                )
            )
    Streak.objects.bulk_create(
        streaks,
        update_conflicts=True,
        unique_fields=["user", "game", "with_private"],
        update_fields=["outcome", "length"],
    )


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
    has_a_bot = match.company in (Company.BOTS, Company.MIXED) or any(seat.bot for seat in seats)
    if not match.private and not has_a_bot:
        sums.append((None, sum(counts, Counter(["matches"]))))
    for user_id, more in sums:
        row, _ = Habits.objects.get_or_create(user_id=user_id, game=match.game, private=match.private)
        row.counts = Counter(row.counts) + more
        row.save(update_fields=["counts"])
