"""A match as a big screen shows it: always through a spectator's eyes, whoever is signed in."""

from dataclasses import dataclass
from uuid import UUID

from accounts.models import User
from core.refusals import NotFound
from games.models import Match, Status, sql
from games.reading import access, history, seen, soundness
from games.reading.history import SeenRound
from games.reading.seen import SeenMatch, SeenSeat
from games.refusals import no_such_match


@dataclass(frozen=True, slots=True)
class Standing:
    seat: SeenSeat
    place: int
    score: int
    # The seat's score one round earlier.
    before: int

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
    standings: list[Standing]


def read(match_id: UUID) -> Broadcast:
    if not (found := sql.read_with_seats([match_id])):
        raise no_such_match()
    [(row, seats)] = found
    state = soundness.sound_state(row, seats)
    match = seen.see_in_state(row, seats, state, None)
    if state is None:
        return Broadcast(match, [], [])
    rounds = history.rounds(match)
    return Broadcast(match, rounds, _standings(match, match.rules.scores(state), rounds))


def _standings(match: SeenMatch, scores: tuple[int, ...], rounds: list[SeenRound]) -> list[Standing]:
    before = rounds[-2].scores if len(rounds) > 1 else scores
    standings = []
    for seat, score, earlier in zip(match.seats, scores, before, strict=True):
        place = seat.place or 1 + sum(other > score for other in scores)
        standings.append(Standing(seat, place, score, earlier))
    return sorted(standings, key=lambda standing: standing.place)


def following(match: SeenMatch, reader: User | None) -> Match | None:
    """The match that a screen goes on to after this one, if there is one and its code may be shown."""
    later = Match.objects.filter(pk=match.rematch_id).exclude(status=Status.CANCELLED).first()
    if later is None:
        return None
    # One link opens the whole of a private games night. Any other private room needs its own.
    if match.terms.private and later.is_games_night:
        return later
    try:
        access.require_access(later.id, reader)
    except NotFound:
        return None
    return later
