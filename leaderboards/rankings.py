"""One leaderboard: a game, for people or for bot accounts, over all time or in a season."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from accounts.models import User
from core.compiled import compiled
from core.refusals import NotFound
from core.sentences import Sentence
from core.translation import translate
from games.rules import GAMES, which_games_exist
from leaderboards import seasons
from leaderboards.models import Change, Ladder, Rating, RatingCount
from leaderboards.needs import what_is_needed

MANY_NAMES = 500
RECENT = timedelta(days=7)
NEVER = datetime(9999, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Row:
    """A player's row of a leaderboard, as one reader may see it."""

    name: str
    rating: int
    # Here and in `movement`, private matches are counted only for the player's own eyes.
    matches: int
    # Players with the same rating share a place. A provisional player has none, and needs something instead.
    place: int | None
    needs: Sentence | None
    # Points won or lost in the last week.
    movement: int
    is_own: bool

    @property
    def needs_in_words(self) -> str:
        return translate(self.needs) if self.needs else ""


class Leaderboard:
    def __init__(
        self,
        game: str,
        season: str = seasons.ALL_TIME,
        search: str = "",
        reader: User | None = None,
        *,
        bots: bool = False,
    ) -> None:
        if game not in GAMES:
            raise NotFound(which_games_exist(), code="unknown_game")
        self.game, self.season = game, seasons.find(season)
        self.is_of_bots = bots
        self._ladder = Ladder.BOTS.value if bots else Ladder.PEOPLE.value
        self._reader_id = reader.pk if reader else None
        self._search = search.strip().removeprefix("@")

    def everyone(self) -> QuerySet[Rating]:
        return self._found

    def ranked(self) -> QuerySet[Rating]:
        return self._found.filter(is_ranked__in=[True])  # A bare boolean would not use the index.

    def provisional(self) -> QuerySet[Rating]:
        return self._found.filter(is_ranked__in=[False])

    def __getitem__(self, rows: slice) -> QuerySet[Rating]:
        """Part of the ranked list. It jumps to the right rating, so a late page is quick too."""
        if not isinstance(rows, slice):  # A template tries `board["size"]` before `board.size`.
            raise TypeError("A leaderboard is read in slices.")
        if self._search:
            return self.ranked()[rows]
        above = 0
        for points, players in self._counts:
            if above + players > rows.start:
                return self.ranked().filter(points__lte=points)[rows.start - above : rows.stop - above]
            above += players
        return Rating.objects.none()

    @cached_property
    def _found(self) -> QuerySet[Rating]:
        """The ratings of the players whose names fit the search, best first."""
        ratings = _ratings(self.game, self._ladder, self.season).order_by("-points", "id")
        if not self._search:
            return ratings
        if not (self._search.isascii() and self._search.isprintable()):
            return ratings.none()
        # Names are scanned once for both lists, unless so many fit that a page is found at once anyway.
        users = User.objects.filter(username__icontains=self._search).values_list("pk", flat=True)
        few = list(users[:MANY_NAMES])
        return ratings.filter(user__in=few if len(few) < MANY_NAMES else users)

    def rating_of(self, user: User | None) -> Rating | None:
        found = _rating_of(self.game, self._ladder, self.season, user.pk) if user else []
        return found[0] if found else None

    @cached_property
    def _counts(self) -> list[tuple[int, int]]:
        """Each rating, best first, with the number of ranked players who have it."""
        return _rating_counts(self.game, self._ladder, self.season)

    @cached_property
    def size(self) -> int:
        return sum(players for _, players in self._counts)

    @cached_property
    def _places(self) -> dict[int, int]:
        """The place that each rating gives."""
        places, above = {}, 0
        for points, players in self._counts:
            places[points] = above + 1
            above += players
        return places

    def _place(self, rating: Rating) -> int:
        # The ledger may have changed the rating since the counts were read.
        return self._places.get(rating.points) or place_of(rating)

    def ahead_of(self, rating: Rating) -> int:
        """How many rows of the ranked list come before this ranked player's."""
        level = _level_and_listed_earlier(self.game, self._ladder, self.season, rating.points, rating.pk)
        return self._place(rating) - 1 + sum(level)

    def rows(self, ratings: Sequence[Rating]) -> list[Row]:
        names = dict(_names([rating.user_id for rating in ratings]))
        movements = self._movements(ratings)
        rows = []
        for rating in ratings:
            is_own = rating.user_id == self._reader_id
            hidden_matches = 0 if is_own else rating.private_matches
            rows.append(
                Row(
                    name=names.get(rating.user_id, "–"),  # The account may have just been deleted.
                    rating=rating.points,
                    matches=rating.matches - hidden_matches,
                    place=self._place(rating) if rating.is_ranked else None,
                    needs=what_is_needed(rating, is_exact=not hidden_matches),
                    movement=movements.get(rating.competitor_id, 0),
                    is_own=is_own,
                )
            )
        return rows

    def _movements(self, ratings: Sequence[Rating]) -> dict[int, int]:
        """The points that each competitor won or lost in the last week."""
        since, until = timezone.now() - RECENT, NEVER
        if self.season:
            start, until = seasons.bounds(self.season)
            since = max(since, start)
        competitors = [rating.competitor_id for rating in ratings]
        own = next((rating.competitor_id for rating in ratings if rating.user_id == self._reader_id), 0)
        return {
            competitor: in_season if self.season else all_time
            for competitor, all_time, in_season in _gains(competitors, own, since, until)
        }


def place_of(rating: Rating) -> int:
    """A ranked player's place, without reading their whole leaderboard."""
    return 1 + sum(_players_above(rating.game, rating.ladder, rating.season, rating.points))


def _ratings(game: str, ladder: str, season: str) -> QuerySet[Rating]:
    return Rating.objects.filter(game=game, ladder=ladder, season=season, user__isnull=False)


@compiled
def _rating_of(game: str, ladder: str, season: str, user_id: int) -> QuerySet[Rating]:
    return _ratings(game, ladder, season).filter(user=user_id)


@compiled
def _rating_counts(game: str, ladder: str, season: str) -> QuerySet[RatingCount, tuple[int, int]]:
    counts = RatingCount.objects.filter(game=game, ladder=ladder, season=season, players__gt=0)
    return counts.order_by("-points").values_list("points", "players")


@compiled
def _players_above(game: str, ladder: str, season: str, points: int) -> QuerySet[Any, int]:
    counts = RatingCount.objects.filter(game=game, ladder=ladder, season=season, points__gt=points)
    return counts.values("game").annotate(total=Sum("players")).values_list("total", flat=True)


@compiled
def _level_and_listed_earlier(
    game: str, ladder: str, season: str, points: int, rating_id: int
) -> QuerySet[Any, int]:
    level = _ratings(game, ladder, season).filter(is_ranked__in=[True], points=points, id__lt=rating_id)
    return level.values("game").annotate(total=Count("*")).values_list("total", flat=True)


@compiled
def _names(user_ids: list[int]) -> QuerySet[User, tuple[int | None, str]]:
    return User.objects.filter(pk__in=user_ids).values_list("pk", "username")


@compiled
def _gains(competitors: list[int], own: int, since: datetime, until: datetime) -> QuerySet[Any, Any]:
    may_be_shown = Q(is_private=False) | Q(competitor=own)
    changes = Change.objects.filter(may_be_shown, competitor__in=competitors, at__gte=since, at__lte=until)
    return changes.values_list("competitor").annotate(Sum("gain"), Sum("season_gain"))
