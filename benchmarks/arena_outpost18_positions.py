"""Random play, made-up positions and an exhaustive search for Outpost 18. They use only the rules."""

from dataclasses import replace
from random import Random

from games.bots.base import Sight
from games.bots.outpost18.deals import imagine
from games.rules.base import Table
from games.rules.dice import Dice
from games.rules.outpost18 import turn
from games.rules.outpost18.actions import Action, EndTurn
from games.rules.outpost18.cards import CARDS
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Player, Position, Ship, View

RULES = Outpost18(version=1, cards=CARDS)
# The exhaustive search gives up beyond this many positions.
PATIENCE = 5000


def random_play(sight: Sight[Outpost18, View], random: Random) -> list[Action]:
    position, actions = imagine(CARDS, sight.view, random), []
    while True:
        actions.append(action := random.choice(list(turn.legal(CARDS, position))))
        if isinstance(action, EndTurn):
            return actions
        position, _ = turn.act(CARDS, position, action)
        if position.phase != "main":
            return actions


def can_win(position: Position) -> bool | None:
    """Tries every order of legal actions, sharing nothing with the bots. None if it runs out of patience."""
    seen, waiting = set(), [position]
    while waiting:
        position = waiting.pop()
        for action in turn.legal(CARDS, position):
            if isinstance(action, EndTurn):
                continue
            after, _ = turn.act(CARDS, position, action)
            if after.phase == "over":
                return True
            piles = [frozenset(pile) for p in after.players for pile in (p.hand, p.upgrades, p.fleet)]
            if (key := (after.plays, after.damage, after.bonus, *piles)) not in seen:
                seen.add(key)
                waiting.append(after)
        if len(seen) > PATIENCE:
            return None
    return False


def crowded(random: Random) -> Position:
    """Nearly every card in play, with a large fleet facing a large station."""
    deck = random.sample(list(CARDS), len(CARDS))

    def take(least: int, most: int) -> tuple[str, ...]:
        return tuple(deck.pop() for _ in range(min(len(deck), random.randint(least, most))))

    me = Player(take(3, 3), take(0, 2), tuple(Ship(card, ready=True) for card in take(3, 5)))
    rival = Player(take(1, 2), take(3, 6), tuple(Ship(card, ready=False) for card in take(1, 3)))
    opening = RULES.start(RULES.options.load({}), Table(2, Dice("crowded"))).state
    return replace(opening, turn=21, deck=tuple(deck), players=(me, rival))
