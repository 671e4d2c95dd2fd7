"""What the landing page shows: a short match of Outpost, played by the rules, and a hand of Outpost 18."""

from functools import cache
from typing import Any

from games.reading.values import SeenSeat
from games.rules import rules_for
from games.rules.base import Table
from games.rules.dice import Dice
from games.rules.outpost.values import Fought, Options, allocate
from games.rules.outpost18.cards import CARDS
from games.web.boards.outpost.reveal import reveal
from games.web.boards.outpost18.faces import Face

PLAYERS = ("wren", "koda", "bex")
# With this seed's rewards, these orders change the lead in every round. Each row is a round.
SEED = "landing 103"
ORDERS = (
    ((5, 45, 0, 10, 40), (15, 30, 10, 35, 0), (22, 10, 20, 28, 5)),
    ((8, 30, 25, 4, 20), (0, 33, 0, 0, 22), (15, 0, 10, 20, 12)),
    ((0, 16, 18, 18, 0), (45, 10, 10, 12, 40), (3, 0, 0, 0, 44)),
)
HAND = ("falcon", "helix", "centurion")


@cache
def fought_rounds() -> tuple[Fought, ...]:
    rules, table = rules_for("outpost"), Table(len(PLAYERS), Dice(SEED))
    state = rules.start(Options(round_limit=len(ORDERS)), table).state
    rounds: list[Fought] = []
    for everyones_orders in ORDERS:
        for seat, orders in enumerate(everyones_orders):
            step = rules.play(state, seat, [allocate(orders)], table)
            state = step.state
            rounds += [event for event in step.events if isinstance(event, Fought)]
    return tuple(rounds)


def context() -> dict[str, Any]:
    seats = [SeenSeat(number, name, is_you=False) for number, name in enumerate(PLAYERS)]
    return {
        "reveals": [reveal(fought, seats) for fought in fought_rounds()],
        "hand": [Face(CARDS[card]) for card in HAND],
    }
