"""Blunders to plant in Outpost 18's duels. The rules alone say what one is, with no help from the coach.

Each function takes the true position and the decision that was really made there. It returns a blunder to put in
that decision's place, or None if the position does not allow one of its kind.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from benchmarks.arena_outpost18_duels import Decision
from benchmarks.arena_outpost18_positions import RULES, can_win, random_play
from games.rules.base import Table
from games.rules.dice import Dice
from games.rules.outpost18 import turn
from games.rules.outpost18.actions import Action, Attack, EndTurn, Play
from games.rules.outpost18.position import Position

TABLE = Table(2, Dice("blunders"))
TRIES = 6
OPENING_TURNS = 6

Blunder = Sequence[Action] | None


def missed_win(position: Position, made: Decision, random: Random) -> Blunder:
    """The real turn won, and this random one does not."""
    if _after(position, made.actions).winner is None:
        return None
    return next((plan for plan in _random_turns(made, random) if _after(position, plan).winner is None), None)


def avoidable_loss(position: Position, made: Decision, random: Random) -> Blunder:
    """After this random turn the rival can win with the cards on the table. After the real one they could not win."""
    if position.rival.fleet:
        for plan in _random_turns(made, random):
            after = _after(position, plan)
            if after.phase == "main" and can_win(_with_empty_hand(after)) and can_win(after):
                return plan if _was_safe(position, made) else None
    return None


def wasted_fleet(position: Position, made: Decision, random: Random) -> Blunder:
    """Two or more ships that really stayed at home attack, and destroy nothing. The rest of the turn is the same."""
    attackers = {action.card for action in made.actions if isinstance(action, Attack)}
    wasted = [Attack(ship.card) for ship in position.me.fleet if ship.card not in attackers]
    if len(wasted) < 2 or not _was_safe(position, made):
        return None
    return [*made.actions[:-1], *wasted, EndTurn()]


def idle_opening(position: Position, made: Decision, random: Random) -> Blunder:
    """The player passes in one of their first three turns, in which they really played a card."""
    has_played = any(isinstance(action, Play) for action in made.actions)
    return (
        [EndTurn()] if position.turn <= OPENING_TURNS and has_played and _was_safe(position, made) else None
    )


BLUNDERS = {
    "Missed win": missed_win,
    "Avoidable loss": avoidable_loss,
    "Wasted fleet": wasted_fleet,
    "Idle opening": idle_opening,
}


def _random_turns(made: Decision, random: Random) -> Iterator[Sequence[Action]]:
    return (random_play(made.sight, random) for _ in range(TRIES))


def _after(position: Position, actions: Sequence[Action]) -> Position:
    """The start of the rival's turn, or the end of the duel."""
    after = RULES.play(position, position.active, actions, TABLE).state
    if after.phase == "discard":
        return RULES.play(after, after.active, RULES.complete(after, after.active, ()), TABLE).state
    return after


def _was_safe(position: Position, made: Decision) -> bool:
    after = _after(position, made.actions)
    return after.phase == "main" and can_win(after) is False


def _with_empty_hand(position: Position) -> Position:
    return turn.with_players(position, replace(position.me, hand=()), position.rival)
