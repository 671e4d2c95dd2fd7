"""A match as a big screen shows it: always through a spectator's eyes, whoever is signed in."""

from dataclasses import dataclass
from uuid import UUID

from accounts.models import User
from core.refusals import NotFound
from games.models import Match, Status, sql
from games.models.seat import opening_of
from games.reading import access, history, seen, soundness
from games.reading.history import SeenRound
from games.reading.values import SeenMatch, SeenSeat
from games.refusals import no_such_match


@dataclass(frozen=True, slots=True)
class SeatStanding:
    """One row of the standings beside the board."""

    seat: SeenSeat
    place: int
    score: int
    # The seat's score and place one round earlier, and how many rows it has risen since.
    before: int
    place_before: int
    rise: int

    @property
    def change(self) -> int:
        return self.score - self.before

    @property
    def loss(self) -> int:
        return self.before - self.score


@dataclass(frozen=True, slots=True)
class Broadcast:
    match: SeenMatch
    rounds: list[SeenRound]
    # Best first. A room has none.
    standings: list[SeatStanding]


def read(match_id: UUID) -> Broadcast:
    if not (found := sql.read_with_seats([match_id])):
        raise no_such_match()
    [(row, seats)] = found
    state = soundness.sound_state(row, seats)
    match = seen.see_in_state(row, seats, state, None)
    if state is None:
        return Broadcast(match, [], [])
    rounds = history.rounds(match)
    before = rounds[-2].scores if len(rounds) > 1 else row.rules.scores(opening_of(row, seats).state)
    return Broadcast(match, rounds, _standings(match, match.rules.scores(state), before))


def _standings(match: SeenMatch, scores: tuple[int, ...], before: tuple[int, ...]) -> list[SeatStanding]:
    places = [seat.place or _place(scores, seat.number) for seat in match.seats]
    order_before = sorted(match.seats, key=lambda seat: -before[seat.number])
    return [
        SeatStanding(
            seat=seat,
            place=places[seat.number],
            score=scores[seat.number],
            before=before[seat.number],
            place_before=_place(before, seat.number),
            rise=order_before.index(seat) - row,
        )
        for row, seat in enumerate(sorted(match.seats, key=lambda seat: places[seat.number]))
    ]


def _place(scores: tuple[int, ...], seat: int) -> int:
    return 1 + sum(score > scores[seat] for score in scores)


def following(match: SeenMatch, reader: User | None) -> Match | None:
    """The match that a screen goes on to after this one, if there is one and its code may be shown."""
    if match.series and match.series.next_id:  # The code of one game opens all the games of its series.
        return Match.objects.get(pk=match.series.next_id)
    if match.rematch_id is None:
        return None
    later = Match.objects.filter(pk=match.rematch_id).exclude(status=Status.CANCELLED).first()
    if later is None:
        return None
    # One link opens the whole of a private games night. Any other private room needs its own.
    if match.terms.private and later.is_games_night and not later.members_only:
        return later
    try:
        access.require_access(later.id, reader)
    except NotFound:
        return None
    return later
