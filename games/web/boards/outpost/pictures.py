"""Plans drawn on the island with nothing to press, for the review and the rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from games.reading.values import SeenMatch
from games.rules.outpost.values import Allocate, View
from games.web.boards.outpost.island import Island, Region, island_of


@dataclass(frozen=True, slots=True)
class Plan:
    """One army's orders for templates/games/outpost/_plan.html, and perhaps better ones to compare."""

    island: Island
    army: int
    orders: Sequence[int]
    better: Sequence[int] = ()

    @property
    def postings(self) -> list[tuple[Region, int, int | None]]:
        return [
            (region, self.orders[region.at], self.better[region.at] if self.better else None)
            for region in self.island.regions
        ]

    @property
    def home(self) -> int:
        return self.army - sum(self.orders)

    @property
    def better_home(self) -> int:
        return self.army - sum(self.better)


def decision(
    match: SeenMatch, seat: int, played: Sequence[Allocate], better: Sequence[Allocate]
) -> dict[str, Any]:
    view = cast(View, match.view)
    island = island_of(match.id, view.round, view.regions)
    return {
        "plan": Plan(island, view.armies[seat], played[0].soldiers, better[0].soldiers if better else ()),
        "armies": [(one, army) for one, army in zip(match.seats, view.armies, strict=True) if army],
    }
