"""The best answer to orders that are face up, found exactly.

Regions are independent but for the army that they share and for refunds. Once it is settled who wins each
refund, a fallen soldier has a fixed worth, and what remains is a knapsack. A refund is rounded down, so the
knapsack also keeps track of whether the losses are odd.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from games.rules.outpost.battle import Battle, Orders, fight
from games.rules.outpost.rewards import REWARDS, RewardId
from puzzles.setters.base import RIVAL, YOU


@dataclass(frozen=True, slots=True)
class Round:
    """All that the player is shown."""

    armies: tuple[int, ...]
    regions: tuple[RewardId, ...]
    rival_orders: Orders

    def armies_after(self, orders: Orders) -> tuple[int, int]:
        _, tallies = fight(self.armies, self.regions, (orders, self.rival_orders))
        return tallies[YOU].after, tallies[RIVAL].after

    def score(self, orders: Orders, *, for_lead: bool) -> int:
        """The player's new army, or how far it is ahead of the rival's."""
        yours, theirs = self.armies_after(orders)
        return yours - theirs if for_lead else yours


def best_orders(round_: Round, *, for_lead: bool) -> Orders:
    """The orders with the highest score. Among equals, they send the fewest soldiers."""
    battles = [_battles(round_, at) for at in range(len(round_.regions))]
    finalists = [
        orders
        for choices in product(*map(_split_by_refund, battles))
        for orders in _knapsack(choices, round_.armies[YOU], for_lead=for_lead)
    ]
    return max(finalists, key=lambda orders: (round_.score(orders, for_lead=for_lead), -sum(orders)))


def _battles(round_: Round, at: int) -> list[Battle]:
    """What the rules make of one region, for each number of soldiers that the player could send."""
    region, theirs = round_.regions[at], round_.rival_orders[at]
    return [
        fight(round_.armies, [region], [(sent,), (theirs,)])[0][0] for sent in range(round_.armies[YOU] + 1)
    ]


def _split_by_refund(battles: list[Battle]) -> list[list[Battle]]:
    """A refund's battles are grouped by their winner. Any other region's stay together."""
    if not REWARDS[battles[0].reward].refund:
        return [battles]
    groups = ([battle for battle in battles if battle.winner == winner] for winner in (YOU, RIVAL, None))
    return [group for group in groups if group]


def _knapsack(choices: Sequence[list[Battle]], army: int, *, for_lead: bool) -> list[Orders]:
    """The best orders with even losses, and the best with odd ones, among these choices for each region."""
    refunds = [battles[0].winner for battles in choices if REWARDS[battles[0].reward].refund]
    # For each number of soldiers sent and parity of the losses, the highest worth and its orders.
    best: dict[tuple[int, int], tuple[int, Orders]] = {(0, 0): (0, ())}
    for battles in choices:
        longer: dict[tuple[int, int], tuple[int, Orders]] = {}
        for soldiers, losses, gain in _worth_trying(battles, refunds, for_lead=for_lead):
            for (sent, parity), (worth, orders) in best.items():
                key = (sent + soldiers, (parity + losses) % 2)
                if key[0] <= army and (key not in longer or worth + gain > longer[key][0]):
                    longer[key] = (worth + gain, (*orders, soldiers))
        best = longer
    by_parity = ([found for (_, odd), found in best.items() if odd == parity] for parity in (0, 1))
    return [max(group, key=lambda found: (found[0], -sum(found[1])))[1] for group in by_parity if group]


def _worth_trying(
    battles: list[Battle], refunds: list[int | None], *, for_lead: bool
) -> list[tuple[int, int, int]]:
    """Each choice's soldiers, losses and worth, leaving out those that gain no more than a smaller force."""
    kept = []
    most_by_parity: dict[int, int] = {}
    for battle in battles:
        worth = _halves_gained(battle, YOU, refunds)
        if for_lead:
            worth -= _halves_gained(battle, RIVAL, refunds)
        # In a duel both sides lose the same number, so one parity serves for both.
        losses = battle.losses(YOU)
        if worth > most_by_parity.get(losses % 2, worth - 1):
            most_by_parity[losses % 2] = worth
            kept.append((battle.forces[YOU], losses, worth))
    return kept


def _halves_gained(battle: Battle, seat: int, refunds: list[int | None]) -> int:
    """What a battle adds to a seat's army, in half soldiers, with its share of the refunds."""
    if battle.winner is None:
        return 0
    back = battle.rewarded if battle.winner == seat else 0
    return 2 * (back - battle.forces[seat]) + battle.losses(seat) * min(2, refunds.count(seat))
