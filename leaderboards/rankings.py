"""One leaderboard: a game, over all time or in a season."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.db.models import Q, QuerySet, Sum
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from core.refusals import NotFound
from games.rules import GAMES
from games.rules.words import listing
from leaderboards import seasons
from leaderboards.models import ACTIVE_FOR, MATCHES_TO_RANK, RIVALS_TO_RANK, Change, Crowd, Rating

MANY_NAMES = 500
RECENT = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    rating: int
    # Here and in `movement`, private matches are counted only for the player's own eyes.
    matches: int
    # Players with the same rating share a place. A provisional player has none, and needs something instead.
    place: int | None
    provisional: bool
    needs: str | None
    # Points won or lost in the last week.
    movement: int


class Leaderboard:
    def __init__(
        self, game: str, season: str = seasons.ALL_TIME, search: str = "", reader: User | None = None
    ) -> None:
        if game not in GAMES:
            raise NotFound(f"The game must be {' or '.join(GAMES)}.")
        self.game, self.season = game, seasons.find(season)
        self._reader = reader
        self._search = search.strip().removeprefix("@")
        self._all = Rating.objects.filter(game=game, season=self.season, user__isnull=False)

    def everyone(self) -> QuerySet[Rating]:
        return self._found.prefetch_related("user").order_by("-points", "id")

    def ranked(self) -> QuerySet[Rating]:
        return self.everyone().filter(is_ranked__in=[True])  # A bare boolean would not use the index.

    def provisional(self) -> QuerySet[Rating]:
        return self.everyone().filter(is_ranked__in=[False])

    def __getitem__(self, rows: slice) -> QuerySet[Rating]:
        """Part of the ranked list. It jumps to the right rating, so a late page is quick too."""
        above = 0
        for points, players in sorted(self._crowd.items(), reverse=True) if not self._search else ():
            if above + players > rows.start:
                return self.ranked().filter(points__lte=points)[rows.start - above : rows.stop - above]
            above += players
        return self.ranked()[rows]

    @cached_property
    def _found(self) -> QuerySet[Rating]:
        if not self._search:
            return self._all
        if not (self._search.isascii() and self._search.isprintable()):
            return self._all.none()
        # Names are scanned once for both lists, unless so many fit that a page is found at once anyway.
        users = User.objects.filter(username__icontains=self._search).values_list("pk", flat=True)
        few = list(users[:MANY_NAMES])
        return self._all.filter(user__in=few if len(few) < MANY_NAMES else users)

    def rating_of(self, user: User | None) -> list[Rating]:
        return list(self._all.filter(user=user).select_related("user")) if user else []

    @cached_property
    def _crowd(self) -> dict[int, int]:
        return dict(Crowd.objects.filter(game=self.game, season=self.season).values_list("points", "players"))

    @property
    def size(self) -> int:
        return sum(self._crowd.values())

    def ahead_of(self, rating: Rating) -> int:
        """How many rows of the ranked list come before this one."""
        level = self._all.filter(is_ranked__in=[True], points=rating.points, id__lt=rating.pk)
        return self._above(rating.points) + level.count()

    def standings(self, ratings: Sequence[Rating]) -> list[Standing]:
        movements, standings = self._movements(ratings), []
        for rating in ratings:
            needs = self._needs(rating)
            place = None if needs else 1 + self._above(rating.points)
            movement = movements.get(rating.competitor_id, 0)
            matches = rating.matches - self._hidden_matches(rating)
            standings.append(
                Standing(str(rating.user), rating.points, matches, place, bool(needs), needs, movement)
            )
        return standings

    def _is_own(self, rating: Rating) -> bool:
        return self._reader is not None and rating.user_id == self._reader.pk

    def _hidden_matches(self, rating: Rating) -> int:
        return 0 if self._is_own(rating) else rating.private_matches

    def _above(self, points: int) -> int:
        return sum(count for other, count in self._crowd.items() if other > points)

    def _movements(self, ratings: Sequence[Rating]) -> dict[int, int]:
        since = timezone.now() - RECENT
        own = [rating.competitor_id for rating in ratings if self._is_own(rating)]
        recent = Change.objects.filter(
            Q(is_private=False) | Q(competitor__in=own),
            competitor__in=[rating.competitor_id for rating in ratings],
            at__gte=since,
        )
        if self.season:
            recent = recent.filter(at__range=seasons.bounds(self.season))
        return dict(recent.values_list("competitor").annotate(Sum("season_gain" if self.season else "gain")))

    def _needs(self, rating: Rating) -> str | None:
        if self._hidden_matches(rating) and not rating.is_established:
            # The exact figures would tell how many private matches there were, and against how many rivals.
            return gettext("more rated matches")
        matches, rivals = MATCHES_TO_RANK - rating.matches, RIVALS_TO_RANK - len(rating.rivals)
        needs = [f"{matches} more rated match{pluralize(matches, 'es')}"] if matches > 0 else []
        needs += [f"{rivals} new rival{pluralize(rivals)}"] if rivals > 0 else []
        if not needs and not rating.is_ranked:
            return f"a rated match, after {ACTIVE_FOR.days} days without one"
        return listing(needs) or None
