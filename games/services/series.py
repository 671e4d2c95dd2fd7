"""Going on from one game of a series to the next.

A game that ends stores when the next one is due. That one then starts in a transaction which holds the game
before it and links the two, so a crash in between loses nothing and starts nothing twice.
"""

from collections.abc import Collection
from contextlib import suppress
from uuid import UUID

from django.db import transaction

from core.refusals import Illegal
from games.models import Match, Seat, sql
from games.models.match import club_columns, new_seed, unused_code
from games.rules.dice import hash_seed
from games.rules.series import seed_of_game
from games.services import series_score, starter
from games.services.lock import Locked, lock
from games.services.starter import Player
from games.terms import Terms


def start_next(locked: Locked) -> None:
    """Start the game that follows this one, unless bans and deletions have meanwhile decided the series."""
    last = locked.match
    series_score.leave(locked)
    if not last.next_game_at:
        return
    seats = [seat for seat in locked.seats if series_score.is_in(locked, seat)]
    terms = Terms.of(last).model_copy(update={"seats": len(seats)})
    game = Match.objects.create(
        **terms.to_store(last.rules_version) | club_columns(last.club),
        code=unused_code(),
        source=last.source,
        tournament_id=last.tournament_id,
        host_id=_next_host_id(locked, seats),
        night_seats=last.night_seats,
        pauses=last.pauses,
        seed=_next_seed(last),
        seed_root=last.seed_root,
        seating=_passed_on(seats) if last.rules.has_first_player else None,
        series_id=last.series_id,
        series_number=last.series_number + 1,
        series_score=series_score.for_next_game(locked),
    )
    game.removed.set(last.removed.all())
    players = {seat.joined: Player(user=seat.user, bot=seat.bot, salt=seat.salt) for seat in seats}
    last.next_game, last.next_game_at = starter.seat_and_start(game, players), None
    locked.changed()


@transaction.atomic
def start_next_unless_busy(match_id: UUID) -> None:
    """It never waits for the game's lock, because the sweep starts whatever this leaves."""
    for match, seats in sql.lock_with_seats([match_id], wait=False):
        locked = Locked(match, seats)
        if match.next_game_at and not locked.is_damaged:
            start_next(locked)
            locked.save()


def with_their_other_games(match_ids: Collection[UUID]) -> list[UUID]:
    """These matches and all the games of their series, for a caller that has to hold them."""
    series_ids = Match.objects.filter(pk__in=match_ids).values("series_id")
    return [*match_ids, *Match.objects.filter(series_id__in=series_ids).values_list("pk", flat=True)]


def strike_out(voided: Locked) -> None:
    """Take a voided game off its own score and off that of each later game. The caller holds them all."""
    number = voided.match.series_number
    try:
        series_score.strike_out(voided, number)
    except Illegal:
        series_score.end_unreadable(voided)
    following = voided.match.next_game_id
    while following:
        with lock(following) as later:
            with suppress(Illegal):  # That game is damaged, and needs voiding itself.
                series_score.strike_out(later, number)
            following = later.match.next_game_id


def _next_host_id(locked: Locked, staying: Collection[Seat]) -> int | None:
    """Only at a games night can a host who has left the series stay the host of its later games."""
    host_id = locked.match.host_id
    has_left = any(seat.user_id == host_id and seat not in staying for seat in locked.seats)
    return None if has_left and not locked.match.is_games_night else host_id


def _next_seed(last: Match) -> str:
    """A room that was opened before the site had series has no root for its seeds."""
    seed = seed_of_game(last.seed_root, last.series_number + 1)
    return seed if hash_seed(seed) == last.seed else new_seed()


def _passed_on(seats: list[Seat]) -> list[int]:
    """The seating in which each player has moved up one seat, and the first has gone to the end."""
    order_of_joining = sorted(seat.joined for seat in seats)
    return [order_of_joining.index(seat.joined) for seat in (*seats[1:], seats[0])]
