"""The examples on Outpost's page of rules. The rules themselves work them out."""

from typing import Any

from django.utils.translation import gettext as _

from games.reading.seen import SeenSeat
from games.rules.outpost.battle import fight
from games.rules.outpost.rewards import REWARDS, WEIGHTS, RewardId
from games.rules.outpost.values import Fought
from games.web.boards.outpost.island import island_of
from games.web.boards.outpost.reveal import reveal


def context() -> dict[str, Any]:
    regions: list[RewardId] = ["plus50", "plus20", "refund", "times1_5"]
    example = Fought(1, *fight([100, 100], regions, [(60, 10, 0, 0), (40, 10, 1, 49)]))
    seats = [SeenSeat(0, _("You"), is_you=True), SeenSeat(1, _("Rival"), is_you=False)]
    return {
        "rewards": island_of(None, 1, list(REWARDS)).regions,
        "total_weight": sum(WEIGHTS.values()),
        "example": reveal(example, seats),
    }
