"""Outpost 18's general."""

from collections.abc import Sequence
from random import Random

from games.bots.base import Sight
from games.bots.outpost18.linear import DEALS, HOPELESS, SHORTLIST, choose, mean_chance
from games.bots.outpost18.planner import Heat, Planner
from games.rules.outpost18.actions import Action
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import View

# All but `general` are here because version 1.0 had them here.
__all__ = ["DEALS", "HOPELESS", "SHORTLIST", "choose", "general", "mean_chance"]

HEATS = (Heat(plans=8, deals=12), Heat(plans=3, deals=36))


def general(sight: Sight[Outpost18, View], random: Random) -> Sequence[Action]:
    """Wins if it can. Otherwise tries the network's best plans against the rival's reply in many deals."""
    return Planner.of(sight, random).best_plan(HEATS).decision
