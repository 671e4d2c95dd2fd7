"""Keeping the score of a series in the game that is being played. `series` starts the next one.

Each game stores the score as it stands in that game, so the lock of the latest game guards the series.
"""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from games.models import Match, Seat, Status
from games.models.seat import MISSES_TO_FORFEIT, sole_winner
from games.rules import log
from games.rules.series import SCORES, Score
from games.services.lock import Locked

# On a live clock, the time between two games: enough for the last reveal and a look at the result.
LOOK_AT_THE_RESULT = timedelta(seconds=12)


def begin(locked: Locked) -> None:
    """Make a match that is starting the first game of a series. Its seats are in the order of joining."""
    match = locked.match
    for player, seat in enumerate(locked.seats):
        seat.joined = player  # This closes the gaps that were left by players who came and went.
    bots = tuple(seat.joined for seat in locked.seats if seat.bot)
    match.series_id = match.id
    match.series_score = SCORES.dump(Score(match.first_to, (None,) * len(locked.seats), bots))


def for_next_game(locked: Locked) -> Any:
    """The score that the next game starts with, as JSON."""
    return SCORES.dump(_score(locked).in_next_game())


def follow(locked: Locked, entry: log.Entry, were_in: Collection[int]) -> None:
    """Bring the score up to date with an entry that was just played, while the seats `were_in` were in."""
    match, score = locked.match, _score(locked)
    absent = [seat for seat in locked.seats if seat.index in were_in and has_yet_to_appear(match, seat)]
    no_shows = [seat for seat in absent if _has_let_it_run_out(seat, entry)]
    forfeited = [locked.seats[number] for number in entry.seats] if entry.kind == "forfeit" else []
    if no_shows:
        match.has_no_show = True
    score = _without(locked, score, [*no_shows, *forfeited, *_removed(locked)])
    if match.has_ended:
        score = score.after_game(sole_winner(locked.seats))
    # A game that no person moved in is abandoned. Against bots, that still loses the series.
    if match.status == Status.ABANDONED and not (no_shows and score.has_only_bots_left):
        score = score.stopped()
    _store(locked, score)


def is_in(locked: Locked, seat: Seat) -> bool:
    """Whether the seat is in a series that is not over. It may be out of this game, or the game over."""
    score = locked.match.score
    return score is not None and not score.is_over and seat.joined in score.still_in


def leave(locked: Locked, seats: Collection[Seat] = ()) -> None:
    """Take these seats out of the series, together with those of banned and deleted players."""
    before = _score(locked)
    score = _without(locked, before, [*seats, *_removed(locked)])
    if score == before:
        return
    _store(locked, score)
    if locked.match.has_ended and score.is_over:  # The notice of the game's result has gone out already.
        for seat in locked.seats:
            locked.announce("finished", seat.user_id, subject="series")


def strike_out(locked: Locked, number: int) -> None:
    """Take the win of a voided game off this game's score. If this is that game and the latest, it ends."""
    match = locked.match
    score = _score(locked).without_win_in(number)
    is_the_latest = number == match.series_number and match.next_game_id is None
    _store(locked, score.stopped() if is_the_latest else score)


def end_unreadable(locked: Locked) -> None:
    """For a voided game whose score is damaged. No game can follow it."""
    match = locked.match
    match.series_score, match.next_game_at = None, None
    locked.has_ended_its_series = match.next_game_id is None


def has_yet_to_appear(match: Match, seat: Seat) -> bool:
    """Whether a person has not moved in a later game, as a program written for single matches never does."""
    return match.series_number > 1 and not seat.bot and not seat.last_moved


def _has_let_it_run_out(seat: Seat, entry: log.Entry) -> bool:
    """An absent player may be beaten on the board before their second miss. One who resigns is not absent."""
    is_beaten = isinstance(entry, log.Decided) and (seat.is_out or (seat.place or 1) > 1)
    return seat.misses >= MISSES_TO_FORFEIT or (is_beaten and seat.misses > 0)


def _removed(locked: Locked) -> list[Seat]:
    return [seat for seat in locked.seats if seat.is_banned_or_deleted]


def _without(locked: Locked, score: Score, seats: Collection[Seat]) -> Score:
    return score.without_players([seat.joined for seat in seats], in_game=locked.match.series_number)


def _score(locked: Locked) -> Score:
    """Raises `Illegal` if the score is missing or damaged."""
    return SCORES.load(locked.match.series_score)


def _store(locked: Locked, score: Score) -> None:
    match = locked.match
    if score.is_over and not _score(locked).is_over:
        locked.has_ended_its_series = True
    match.series_score = SCORES.dump(score)
    if score.is_over:
        match.next_game_at = None
    elif match.has_ended and not (match.next_game_id or match.next_game_at):
        match.next_game_at = locked.now + (LOOK_AT_THE_RESULT if match.is_live else timedelta())
    locked.changed()
