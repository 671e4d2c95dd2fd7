"""Positions of Outpost 18 that the tests of its bots and coach share."""

from benchmarks.arena_outpost18_positions import RULES
from games.bots.base import Sight
from games.rules.base import Table, Viewer
from games.rules.dice import Dice
from games.rules.outpost18.position import Player, Position
from tests.support.duels import ready

TABLE = Table(2, Dice("test"))


def position(me, rival, phase="main"):
    used = {card for p in (me, rival) for card in (*p.hand, *p.upgrades, *(ship.card for ship in p.fleet))}
    deck = tuple(card for card in RULES.cards if card not in used)
    return Position(9, 0, phase, None, int(phase == "main"), 0, 0, (), deck, (me, rival))


def sight(state, *events):
    return Sight(RULES, state.active, RULES.view(state, Viewer(state.active)), events)


# Jackhammer has the power to win only once Falcon is built.
WINNABLE = position(Player(("falcon", "lotus"), ("dreadnought",), ready("jackhammer")), Player(("epoch",)))
THREATENED = position(
    Player(("lotus", "falcon")), Player(fleet=ready("centurion", "rockbreaker", "dreadnought"))
)
OVERFULL = position(Player(("lotus", "falcon", "epoch", "vessel")), Player(("helix",)), "discard")
