"""What the board and the lesson promise about a card, found by playing the position forward with the rules.

A forecast supposes that the card attacks at its first chance, and that nothing else is done until then.
"""

from dataclasses import dataclass, replace
from random import Random

from games.bots.outpost18.deals import imagine
from games.rules.base import Table
from games.rules.dice import Dice
from games.rules.outpost18 import figures, turn
from games.rules.outpost18.actions import Discard, EndTurn, Play
from games.rules.outpost18.cards import Ability
from games.rules.outpost18.events import Drew
from games.rules.outpost18.figures import HAND_LIMIT
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Position, Ship, View, size

# No forecast depends on which cards are drawn, so these dice have nothing to do with the match's own.
ANY_TABLE = Table(seats=2, dice=Dice("forecast"))


@dataclass(frozen=True, slots=True)
class Promise:
    """What a ship's attack will do if its owner discards nothing for it."""

    damage: int
    # How many of its owner's turns must begin first. It is 0 for an attack in this turn.
    turns_away: int
    # Which of the card's abilities, counted from 0, will do something or can be chosen.
    works: tuple[int, ...]


class Forecaster:
    """Makes the forecasts for one view. A promise is None if the duel would be over before the attack."""

    def __init__(self, rules: Outpost18, view: View) -> None:
        self._rules = rules
        imagined = imagine(rules.cards, view, Random(0))
        # Only the number of cards left to draw matters, and with them all in the deck no shuffle is needed.
        self._now = replace(imagined, deck=imagined.deck + imagined.discard, discard=())
        self._coming_turns: dict[int, Position] = {}

    def attack(self, seat: int, ship: Ship) -> Promise | None:
        """For a ship that is in the seat's fleet."""
        if ship.ready and self._is_acting(seat):
            return self._promise(self._now, ship.card, turns_away=0)
        return self._promise(self._coming_turn(seat), ship.card, turns_away=1)

    def launch(self, seat: int, card: str) -> Promise | None:
        """For a card in the seat's hand, if it is launched as soon as the seat has a play."""
        position, turns_away = self._now, 0
        if not (self._is_acting(seat) and position.plays):
            position, turns_away = self._coming_turn(seat), 1
        if card not in position.players[seat].hand:  # It was discarded on the way.
            position = self._next_turn(_keeping(self._now, seat, card), seat)
        if position.phase == "over":
            return None
        position, _ = turn.act(self._rules.cards, position, Play(card, "ship"))
        if Ship(card, ready=True) not in position.me.fleet:
            position, turns_away = self._next_turn(position, seat), turns_away + 1
        return self._promise(position, card, turns_away)

    def draws(self) -> int:
        """How many cards ending the turn would draw. The deck and the discards can run out."""
        step = self._rules.play(self._now, self._now.active, [EndTurn()], ANY_TABLE)
        return sum(size(event.cards) for event in step.events if isinstance(event, Drew))

    def _is_acting(self, seat: int) -> bool:
        return self._now.active == seat and self._now.phase == "main"

    def _coming_turn(self, seat: int) -> Position:
        if seat not in self._coming_turns:
            self._coming_turns[seat] = self._next_turn(self._now, seat)
        return self._coming_turns[seat]

    def _next_turn(self, position: Position, seat: int) -> Position:
        """Both players pass until the seat's next turn begins, or the duel is over."""
        this_turn = position.turn
        while position.phase != "over" and (position.turn == this_turn or position.active != seat):
            is_discarding = position.phase == "discard"
            passing = [Discard(position.me.hand[HAND_LIMIT:]) if is_discarding else EndTurn()]
            position = self._rules.play(position, position.active, passing, ANY_TABLE).state
        return position

    def _promise(self, position: Position, card: str, turns_away: int) -> Promise | None:
        if position.phase == "over":
            return None
        cards = self._rules.cards
        outcome = figures.forecast(cards, cards[card], position.me, position.rival, position.bonus)
        abilities = zip(cards[card].abilities, outcome.times, strict=True)
        works = tuple(at for at, (ability, times) in enumerate(abilities) if _works(ability, times, position))
        return Promise(sum(outcome.power), turns_away, works)


def _works(ability: Ability, times: int | None, position: Position) -> bool:
    if times is None:
        return False
    if ability.strike and not figures.targets(ability.strike, position.rival):
        return False
    return bool(position.me.hand) if ability.discard else times > 0


def _keeping(position: Position, seat: int, card: str) -> Position:
    """A player who passes discards their newest cards, so this makes the card their oldest."""
    players = list(position.players)
    others = (held for held in players[seat].hand if held != card)
    players[seat] = replace(players[seat], hand=(card, *others))
    return replace(position, players=(players[0], players[1]))
