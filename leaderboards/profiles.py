"""What a profile says of a player. Only they see their private matches in it."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext, ngettext

from accounts.models import User
from core.charts import Chart, Series, line_chart
from core.compiled import compiled
from games.models import Seat
from games.rules import GAMES
from games.statistics import STATISTICS
from games.statistics.base import Shares
from leaderboards import seasons
from leaderboards.models import Change, Habits, Rating, Streak
from leaderboards.rankings import place_of

CHARTED = 200


@dataclass(frozen=True, slots=True)
class Career:
    """A player's results in one game. They have no rating before a rated match, and no place until ranked."""

    game: str
    name: str
    rating: int | None
    place: int | None
    chart: Chart | None
    record: Counter[str]
    # The outcome of the latest matches, and how many in a row had it.
    streak: tuple[str, int] | None
    habits: list[Shares]


def careers(player: User, reader: User | None) -> list[Career]:
    is_own = reader == player
    counts: dict[str, Counter[str]] = {game: Counter() for game in GAMES}
    for row in _habits_of(player.pk):
        if is_own or not row.private:
            counts[row.game].update(row.counts)
    ratings = {rating.game: rating for rating in _all_time_ratings_of(player.pk)}
    streaks = {
        streak.game: (streak.outcome, streak.length)
        for streak in _streaks_of(player.pk)
        if streak.with_private == is_own
    }
    return [_career(game, ratings.get(game), streaks.get(game), counts[game], is_own) for game in GAMES]


def head_to_head(player: User, reader: User) -> Counter[str]:
    """How often the reader finished ahead, level and behind. They played too, so private matches count."""
    return Counter(
        "ahead" if own < theirs else "level" if own == theirs else "behind"
        for own, theirs in _places_at_shared_tables(reader.pk, player.pk)
    )


def _career(
    game: str, rating: Rating | None, streak: tuple[str, int] | None, counts: Counter[str], is_own: bool
) -> Career:
    return Career(
        game=game,
        name=GAMES[game],
        rating=rating.points if rating else None,
        place=place_of(rating) if rating and rating.is_ranked else None,
        chart=_chart(rating.competitor_id, with_private=is_own) if rating else None,
        record=Counter({outcome: counts[outcome] for outcome in ("won", "drawn", "lost")}),
        streak=streak,
        habits=[shares for shares in STATISTICS[game].habits(counts) if any(row.of for row in shares.rows)],
    )


def _chart(competitor_id: int, *, with_private: bool) -> Chart | None:
    changes = _latest_changes(competitor_id, [False, True] if with_private else [False])[::-1]
    if not changes:
        return None
    first_points, first_gain = changes[0]
    points = [first_points - first_gain, *(after for after, _ in changes)]
    count = len(changes)
    if with_private:
        first = ngettext("%(count)d rated match ago", "%(count)d rated matches ago", count)
        description, last = gettext("Rating after each match"), gettext("Now")
    else:
        first = ngettext("%(count)d public match ago", "%(count)d public matches ago", count)
        description, last = gettext("Rating after each public match"), gettext("Latest")
    return line_chart(
        [Series("", 0, points)], description=description, first=first % {"count": count}, last=last
    )


@compiled
def _habits_of(user_id: int) -> QuerySet[Habits]:
    return Habits.objects.filter(user=user_id)


@compiled
def _streaks_of(user_id: int) -> QuerySet[Streak]:
    return Streak.objects.filter(user=user_id)


@compiled
def _all_time_ratings_of(user_id: int) -> QuerySet[Rating]:
    return Rating.objects.filter(user=user_id, season=seasons.ALL_TIME)


@compiled
def _latest_changes(competitor_id: int, privacies: list[bool]) -> QuerySet[Change, Any]:
    changes = Change.objects.filter(competitor=competitor_id, number__isnull=False, is_private__in=privacies)
    return changes.order_by("-number").values_list("points", "gain")[:CHARTED]


@compiled
def _places_at_shared_tables(one_id: int, other_id: int) -> QuerySet[Any, Any]:
    shared = Seat.objects.filter(user=one_id, place__isnull=False, match__seats__user=other_id)
    return shared.order_by().values_list("place", "match__seats__place")
