"""Outpost 18's recruit."""

from random import Random

from games.bots.base import Sight
from games.bots.outpost18.deals import imagine
from games.rules.outpost18 import figures, turn
from games.rules.outpost18.actions import Action, Attack, Destroy, Discard, EndTurn, Play
from games.rules.outpost18.cards import CORE, Cards
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Position, View

ENOUGH_UPGRADES = 3
# Small raids can trade the same cards for ever, so from this turn on it saves up a fleet.
LATE_TURN = 20
FULL_FLEET = 4


def recruit(sight: Sight[Outpost18, View], random: Random) -> list[Action]:
    """Builds a small station, then ships, and attacks whenever that destroys something."""
    cards = sight.rules.cards
    position = imagine(cards, sight.view, random)
    if position.phase == "discard":
        return [random.choice([action for action in sight.view.legal if isinstance(action, Discard)])]
    after, actions = _raid(cards, position)
    if after.phase == "over":
        return actions
    saving_up = position.turn >= LATE_TURN and len(position.me.fleet) < FULL_FLEET
    if saving_up or not any(isinstance(action, Destroy) for action in actions):
        after, actions = position, []
    while after.plays and after.me.hand:
        actions.append(play := _choose_play(cards, after, random))
        after, _ = turn.act(cards, after, play)
    return [*actions, EndTurn()]


def _raid(cards: Cards, position: Position) -> tuple[Position, list[Action]]:
    """Attack with every ready ship, then destroy all that the damage pays for, the core first."""
    actions: list[Action] = []
    while True:
        legal = list(turn.legal(cards, position))
        attacks = [action for action in legal if isinstance(action, Attack) and not action.discard]
        blows = [action for action in legal if isinstance(action, Destroy)]
        action: Attack | Destroy
        if Destroy(CORE) in blows:
            action = Destroy(CORE)
        elif attacks:
            action = max(attacks, key=lambda attack: attack.target is not None)
        elif blows:
            action = max(blows, key=lambda blow: figures.shields(cards, blow.card))
        else:
            return position, actions
        actions.append(action)
        position, _ = turn.act(cards, position, action)


def _choose_play(cards: Cards, position: Position, random: Random) -> Play:
    me, rival = position.me, position.rival
    threat = sum(sum(figures.forecast(cards, cards[ship.card], rival, me, 0).power) for ship in rival.fleet)
    walls = [card for card in me.hand if cards[card].defender]
    if walls and threat >= figures.damage_to_fall(cards, me):
        return Play(max(walls, key=lambda card: cards[card].shields), "upgrade")
    if len(me.upgrades) < ENOUGH_UPGRADES and random.random() < 0.7:
        return Play(random.choice(me.hand), "upgrade")
    strongest = max(me.hand, key=lambda card: sum(figures.forecast(cards, cards[card], me, rival, 0).power))
    return Play(strongest, "ship")
