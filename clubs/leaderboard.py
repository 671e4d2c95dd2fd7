"""A club's own leaderboard: its members, by their wins in its matches of one game."""

from dataclasses import dataclass, replace

from django.db.models import Count, Exists, OuterRef, Q

from accounts.models import User
from clubs import finding
from clubs.models import Club
from games.models import Seat, Status
from games.reading import records


@dataclass(frozen=True, slots=True)
class Row:
    user: User
    won: int
    played: int
    # The player's rating on the whole site, if they have one.
    rating: int | None
    # Equal records share a place. A member who has not played has none.
    place: int | None = None

    @property
    def rank(self) -> tuple[bool, int, int]:
        """More wins come first, then fewer matches for the same wins."""
        return not self.played, -self.won, self.played


def rows(club: Club, game: str) -> list[Row]:
    users = [member.user for member in finding.members(club)]
    ratings, results = records.ratings(game, [user.pk for user in users]), _results(club, game)
    found = [Row(user, *results.get(user.pk, (0, 0)), ratings.get(user.pk)) for user in users]
    found.sort(key=lambda row: (row.rank, -(row.rating or 0), row.user.username.lower()))
    places: dict[object, int] = {}
    return [
        replace(row, place=places.setdefault(row.rank, number)) if row.played else row
        for number, row in enumerate(found, start=1)
    ]


def _results(club: Club, game: str) -> dict[int | None, tuple[int, int]]:
    """Each player's wins and matches, without those that had a built-in bot or that members cannot see."""
    at_the_table = Seat.objects.filter(match=OuterRef("match"))
    seats = Seat.objects.filter(
        Q(match__private=False) | Q(match__members_only=True),
        ~Exists(at_the_table.exclude(bot="")),
        match__club_id=club.pk,
        match__status=Status.FINISHED,
        match__game=game,
    )
    is_a_win = Q(Exists(at_the_table.filter(place__gt=1)), place=1)
    counted = (
        seats.order_by().values_list("user").annotate(won=Count("pk", filter=is_a_win), played=Count("pk"))
    )
    return {user_id: (won, played) for user_id, won, played in counted}
