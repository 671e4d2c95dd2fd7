"""Outpost 18's captain."""

from collections.abc import Sequence
from random import Random

from games.bots.base import Sight
from games.bots.outpost18.deals import imagine
from games.bots.outpost18.features import forces
from games.bots.outpost18.search import best_plans
from games.rules.outpost18.actions import Action
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Player, Position, View


def captain(sight: Sight[Outpost18, View], random: Random) -> Sequence[Action]:
    """Plans its own turn by a rule of thumb, with no thought for the rival's hand."""
    position = imagine(sight.rules.cards, sight.view, random)
    _, plan = best_plans(sight.rules, position, rule_of_thumb, width=3, budget=300)[0]
    return plan.decision


def rule_of_thumb(rules: Outpost18, position: Position) -> float:
    me, rival = position.me, position.rival
    in_danger = forces(rules, rival, me).power >= forces(rules, me, rival).damage_to_fall
    penalty = 2 if in_danger else 0
    return _worth(rules, me, rival) - _worth(rules, rival, me) - penalty


def _worth(rules: Outpost18, side: Player, rival: Player) -> float:
    has = forces(rules, side, rival)
    resources = has.ore + has.ion + has.labour
    return (3 * has.ships + 2 * has.power + 2 * resources + has.damage_to_fall + len(side.hand)) / 10
