"""Positions of Outpost for the tests of its bots and its coach."""

from dataclasses import replace

from games.bots.base import Sight
from games.rules.outpost.battle import fight
from games.rules.outpost.game import Outpost
from games.rules.outpost.values import Fought, View

RULES = Outpost(version=1)
REGIONS = ("plus50", "plus20", "refund", "plus50")


def view_of(armies, regions=REGIONS, **changes):
    seats = len(armies)
    return replace(View(2, 12, False, armies, regions, (False,) * seats, (None,) * seats), **changes)


def sight_of(armies, **changes):
    return Sight(RULES, 0, view_of(armies, **changes))


def fought(armies, regions, orders):
    return Fought(1, *fight(armies, regions, orders))
