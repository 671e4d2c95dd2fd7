"""A duel's recent moves: which of them the table plays out, and what the board says of them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, takewhile
from typing import Any

from django.utils.translation import get_language

from games.narration import NARRATORS
from games.narration.outpost18 import headline
from games.reading.history import SeenMove
from games.reading.values import SeenSeat
from games.rules.outpost18.events import Discarded
from games.web.boards.base import Scene


def to_play_out(scene: Scene) -> list[SeenMove]:
    """A spectator gets two turns, as a bot can answer a move before the spectator's page is drawn again."""
    if scene.is_replay:
        return _last_turns(scene.moves, 1)
    return _moves_since_yours(scene) if scene.match.you else _last_turns(scene.moves, 2)


def in_words(scene: Scene) -> dict[str, Any]:
    language, players = get_language(), tuple((seat.name, seat.is_you) for seat in scene.match.seats)
    told = {move.number: _narrate(language, move, players) for move in scene.moves}

    def tell(moves: Sequence[SeenMove]) -> str:
        return " ".join(told[move.number] for move in moves)

    news = tell(_moves_since_yours(scene))
    turns = groupby(scene.moves, key=lambda move: move.round)
    return {
        "headline": _headline(scene, told_last=tell(scene.moves[-1:])),
        "news": news,
        "announcement": news,
        "turns": [(turn, tell(list(moves))) for turn, moves in turns][::-1],
    }


# Each drawing of a board tells the same moves again. The language is an argument only for the cache.
@lru_cache(maxsize=4096)
def _narrate(language: str, move: SeenMove, players: tuple[tuple[str, bool], ...]) -> str:
    seats = [SeenSeat(number, name, is_you) for number, (name, is_you) in enumerate(players)]
    return " ".join(NARRATORS["outpost18"].narrate(move, seats))


def _headline(scene: Scene, told_last: str) -> str:
    """What has just happened. Leaving the match is a move with no events, and is told as the log tells it."""
    if not scene.moves or not scene.moves[-1].events:
        return told_last
    last = scene.moves[-1]
    summary = headline(scene.match.seats[last.seats[0]], _last_turns(scene.moves, 1))
    # In a replay the discard is a step of its own, which would otherwise seem to change nothing.
    is_discard_step = scene.is_replay and isinstance(last.events[0], Discarded)
    return f"{summary} {told_last}" if is_discard_step else summary


def _last_turns(moves: Sequence[SeenMove], count: int) -> list[SeenMove]:
    return [move for move in moves if move.round > moves[-1].round - count]


def _moves_since_yours(scene: Scene) -> list[SeenMove]:
    """Oldest first. A spectator has none."""
    if not scene.match.you:
        return []
    seat = scene.match.viewer.seat
    return list(takewhile(lambda move: seat not in move.seats, reversed(scene.moves)))[::-1]
