"""The chances that a review shows."""

from random import Random

from games.bots.outpost18.batch import Batch
from games.bots.outpost18.deals import imagine
from games.bots.outpost18.lookahead import best_stops, next_stops
from games.bots.outpost18.network import network_for
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import View

# A win that is there for the taking can still be overlooked.
ALL_BUT_CERTAIN = 0.99
# The network learned from two equal, strong players, between whom a lead is safer than it is between others.
# So its log-odds are multiplied by this, which suited 1,400 duels against the released general.
CONFIDENCE = 0.8


def chances(rules: Outpost18, view: View) -> tuple[float, float]:
    """The next turn is played as its player would see fit, and is then scored with both hands in sight."""
    network = network_for(rules)
    now = Batch.of(network.tables, [imagine(rules.cards, view, Random(0))])
    if view.phase != "discard":
        mover, stop = view.active, best_stops(network, now)
    elif now.is_drawn(network.tables)[0]:
        return 0.5, 0.5
    else:
        mover, stop = 1 - view.active, next_stops(network, now)
    chance = as_shown(float(network.chance(stop.revealed())[0]))
    return (1 - chance, chance) if mover else (chance, 1 - chance)


def as_shown(chance: float) -> float:
    """The network's chance, made less sure. A better position never looks the same as a worse one."""
    wins, losses = chance**CONFIDENCE, (1 - chance) ** CONFIDENCE
    return 0.5 + (2 * ALL_BUT_CERTAIN - 1) * (float(wins / (wins + losses)) - 0.5)
