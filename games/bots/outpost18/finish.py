"""The search for a win this turn. It drops a line only when even the best case falls short."""

from collections.abc import Hashable
from dataclasses import replace
from heapq import heappop, heappush, nlargest

from games.bots.outpost18.search import Plan, essence
from games.rules.outpost18 import figures, turn
from games.rules.outpost18.actions import Action, Attack, EndTurn, Play
from games.rules.outpost18.cards import CORE, Cards, Resources
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Player, Position

# Keeps the most crowded positions within a second.
BUDGET = 4000


def winning_plan(rules: Outpost18, position: Position, budget: int = BUDGET) -> Plan | None:
    """Follows long lines with much damage to spare first, trying about `budget` actions at most."""
    if position.phase != "main" or _most_to_spare(rules.cards, position) < 0:
        return None
    most_damage: dict[Hashable, int] = {}
    lines = [(0, 0, 0, Plan((), position))]
    tried = 0
    while lines and tried < budget:
        line = heappop(lines)[-1]
        for action in turn.legal(rules.cards, line.after):
            if not _can_help(rules.cards, action):
                continue
            plan, tried = line.then(rules, action), tried + 1
            if plan.after.phase == "over":
                return plan
            key = essence(plan.after)
            if plan.after.damage <= most_damage.get(key, -1):
                continue
            most_damage[key] = plan.after.damage
            spare = _most_to_spare(rules.cards, plan.after)
            if spare >= 0:
                heappush(lines, (-spare - len(plan.steps), -len(plan.steps), tried, plan))
    return None


def _can_help(cards: Cards, action: Action) -> bool:
    """False where another legal action does at least as much for this turn."""
    match action:
        case Play(card, "ship"):
            return cards[card].hyperdrive or not cards[card].gives.meets(cards[card].passive)
        case Attack(card, str()):
            return all(ability.strike != "return_ship" for ability in cards[card].abilities)
    return not isinstance(action, EndTurn)


def _most_to_spare(cards: Cards, position: Position) -> int:
    """A ceiling on the damage that could be left over once the rival's core has fallen."""
    me, rival = position.me, position.rival
    attackers = [cards[ship.card] for ship in me.fleet if ship.ready]
    playable = [cards[card] for card in (*me.hand, *rival.upgrades)]
    plays = position.plays + sum(ability.plays for ship in attackers for ability in ship.abilities)
    if plays:
        attackers += [card for card in playable if card.hyperdrive]
    strikes = {ability.strike for ship in attackers for ability in ship.abilities}
    prizes = [cards[ship.card] for ship in rival.fleet] if "take_ship" in strikes else []
    attackers += [card for card in prizes if card.hyperdrive]

    offers = [card.gives + card.passive for card in playable]
    windfall = Resources(
        ore=sum(nlargest(plays, [offer.ore for offer in offers])),
        ion=sum(nlargest(plays, [offer.ion for offer in offers])),
        labour=sum(nlargest(plays, [offer.labour for offer in offers])),
    )
    have = sum((card.passive for card in prizes), figures.resources(cards, me) + windfall)

    damage, bonus = position.damage, position.bonus
    for ship in attackers:
        # One made-up upgrade gives all that could be had, so that the rules can work out the attack.
        wishful = {CORE: replace(ship, gives=have)}
        best = figures.forecast(wishful, ship, Player(upgrades=(CORE,)), rival, 0, discarded=len(playable))
        damage += sum(best.power) - best.bonus
        bonus += best.bonus
    walls = [figures.shields(cards, card) for card in figures.defenders(cards, rival)]
    bypassed = max(walls, default=0) if "return_upgrade" in strikes else 0
    return damage + bonus * len(attackers) + bypassed - figures.damage_to_fall(cards, rival)
