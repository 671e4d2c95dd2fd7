"""The examples on Outpost's page of rules. The rules themselves work them out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.reading.values import SeenSeat
from games.rules.outpost.battle import Orders, Tally, fight
from games.rules.outpost.rewards import REWARDS, WEIGHTS, Reward, RewardId
from games.rules.outpost.values import Fought, Options
from games.web.boards.outpost.island import EXAMPLE_ROUND, island_of
from games.web.boards.outpost.pictures import Plan
from games.web.boards.outpost.reveal import reveal

ARMY = Options().soldiers
REGIONS: tuple[RewardId, ...] = ("plus50", "plus20", "refund", "times1_5")
YOUR_ORDERS, RIVALS_ORDERS = (60, 10, 0, 0), (40, 10, 1, 49)


@dataclass(frozen=True, slots=True)
class Example:
    """A round with one region, as the board reveals it."""

    reward: Reward
    drawing: str
    yours: Tally


def context() -> dict[str, Any]:
    island = island_of(None, EXAMPLE_ROUND, REGIONS)
    worked = _fought(EXAMPLE_ROUND, REGIONS, [YOUR_ORDERS, RIVALS_ORDERS])
    return {
        "unplanned": Plan(island, ARMY, (0,) * len(REGIONS)),
        "planned": Plan(island, ARMY, YOUR_ORDERS),
        "example": reveal(worked, _seats(2)),
        "won": _example(3, "plus20", 45, 30, 5),
        "unopposed": _example(2, "plus20", 1, 0),
        "tied": _example(4, "plus20", 25, 25, 10),
        "rewards": [_example(5 + at, reward, 65, 15) for at, reward in enumerate(REWARDS)],
        "tickets": range(sum(WEIGHTS.values())),
    }


def _example(round_number: int, reward: RewardId, *forces: int) -> Example:
    """The first force is the reader's."""
    fought = _fought(round_number, [reward], [(soldiers,) for soldiers in forces])
    return Example(REWARDS[reward], reveal(fought, _seats(len(forces))).drawing, fought.tallies[0])


def _fought(round_number: int, regions: Sequence[RewardId], orders: Sequence[Orders]) -> Fought:
    return Fought(round_number, *fight([ARMY] * len(orders), regions, orders))


def _seats(count: int) -> list[SeenSeat]:
    names = [_("You"), _("Rival"), _("Another rival")]
    return [SeenSeat(number, name, is_you=number == 0) for number, name in enumerate(names[:count])]
