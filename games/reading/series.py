"""A series as one of its games shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from games.models import Match, Seat
from games.refusals import no_such_match, nothing_to_show
from games.rules.series import most_games


@dataclass(frozen=True, slots=True, kw_only=True)
class SeenSeries:
    """The score counts this game once it is over, and no later one. Players go by its seats."""

    id: UUID
    first_to: int
    number: int = 1
    most_games: int
    wins: tuple[int, ...]
    # The seats that have given up or forfeited the series.
    leavers: tuple[int, ...] = ()
    is_over: bool = False
    # The seats that took the series. There are none while it runs, or if it has no result.
    winners: tuple[int, ...] = ()
    # When the next game is due, and its id once it has started.
    next_at: datetime | None = None
    next_id: UUID | None = None

    @property
    def pips(self) -> range:
        return range(1, self.first_to + 1)

    @property
    def earlier_games(self) -> range:
        return range(1, self.number)


def see_series(match: Match, seats: Sequence[Seat]) -> SeenSeries | None:
    """It makes no query."""
    if match.first_to == 1:
        return None
    if (score := match.score) is None:  # It is still a room, or was closed as one.
        return SeenSeries(
            id=match.talk_id,
            first_to=match.first_to,
            number=match.series_number,
            most_games=most_games(match.seat_count, match.first_to),
            wins=(0,) * len(seats),
            is_over=match.has_ended and match.next_game_id is None,
            next_id=match.next_game_id,
        )
    players, places = [seat.joined for seat in seats], score.places
    return SeenSeries(
        id=match.talk_id,
        first_to=match.first_to,
        number=match.series_number,
        most_games=score.most_games,
        wins=tuple(map(score.wins, players)),
        leavers=tuple(seat for seat, player in enumerate(players) if player not in score.still_in),
        is_over=score.is_over,
        winners=tuple(seat for seat, player in enumerate(players) if places and places[player] == 1),
        next_at=match.next_game_at,
        next_id=match.next_game_id,
    )


def game_of(match_id: UUID, number: int | None = None) -> Match:
    """That game of the match's series, or else its latest. A single match is its own latest game."""
    if not (match := Match.objects.filter(pk=match_id).first()):
        raise no_such_match()
    games = Match.objects.filter(series_id=match.series_id) if match.series_id else [match]
    by_number = {game.series_number: game for game in games}
    if game := by_number.get(max(by_number) if number is None else number):
        return game
    raise nothing_to_show()
