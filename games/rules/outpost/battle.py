"""The arithmetic of one round, kept in full so that the reveal can show it."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.refusals import Illegal
from core.sentences import plural_sentence
from games.rules.outpost.rewards import REWARDS, RewardId

MAX_ARMY = 1_000_000_000

Orders = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Battle:
    """One region. With no winner, nobody there died."""

    reward: RewardId
    forces: tuple[int, ...]
    winner: int | None = None
    survivors: int = 0
    rewarded: int = 0

    def losses(self, seat: int) -> int:
        if self.winner is None:
            return 0
        return self.forces[seat] - (self.survivors if seat == self.winner else 0)


@dataclass(frozen=True, slots=True)
class Tally:
    """One commander's round: `after` is home + tied + rewarded + refunded, up to the cap."""

    before: int
    home: int
    tied: int
    rewarded: int
    refunded: int
    losses: int
    after: int


def check_orders(orders: Sequence[int], *, army: int, regions: int) -> None:
    if len(orders) != regions:
        raise Illegal(
            plural_sentence(
                "Give one number for the %(count)s region, not %(given)s.",
                "Give one number for each of the %(count)s regions, not %(given)s.",
                count=regions,
                given=str(len(orders)),
            ),
            code="wrong_number_of_regions",
        )
    for region, soldiers in enumerate(orders, 1):
        if soldiers < 0:
            raise Illegal(
                "You cannot send a negative number of soldiers (region %(region)s).",
                code="negative_soldiers",
                region=region,
            )
        if soldiers > MAX_ARMY:
            raise Illegal(
                "That is too many soldiers for region %(region)s: your army has %(army)s.",
                code="too_many_soldiers",
                region=region,
                army=army,
            )
    sent = sum(orders)
    if sent > army:
        raise Illegal(
            plural_sentence(
                "That sends %(count)s soldier, but your army has %(army)s: %(excess)s too many.",
                "That sends %(count)s soldiers, but your army has %(army)s: %(excess)s too many.",
                count=sent,
                army=army,
                excess=sent - army,
            ),
            code="too_many_soldiers",
        )


def spread(soldiers: int, regions: int) -> Orders:
    """An even split, with the odd soldiers from the first region on."""
    each, odd = divmod(soldiers, regions)
    return tuple(each + 1 if region < odd else each for region in range(regions))


def fight(
    armies: Sequence[int], regions: Sequence[RewardId], orders: Sequence[Orders]
) -> tuple[tuple[Battle, ...], tuple[Tally, ...]]:
    battles = tuple(map(_battle, regions, zip(*orders, strict=True)))
    return battles, tuple(_tally(seat, army, battles) for seat, army in enumerate(armies))


def _battle(reward: RewardId, forces: tuple[int, ...]) -> Battle:
    second, first = sorted(forces)[-2:]
    if first == second:
        return Battle(reward, forces)
    survivors = first - second
    return Battle(reward, forces, forces.index(first), survivors, REWARDS[reward].applied_to(survivors))


def _tally(seat: int, army: int, battles: Sequence[Battle]) -> Tally:
    won = [battle for battle in battles if battle.winner == seat]
    home = army - sum(battle.forces[seat] for battle in battles)
    tied = sum(battle.forces[seat] for battle in battles if battle.winner is None)
    rewarded = sum(battle.rewarded for battle in won)
    losses = sum(battle.losses(seat) for battle in battles)
    # Each refund returns half of the losses, so a third adds nothing.
    refunds = sum(REWARDS[battle.reward].refund for battle in won)
    refunded = losses * min(2, refunds) // 2
    after = min(MAX_ARMY, home + tied + rewarded + refunded)
    return Tally(army, home, tied, rewarded, refunded, losses, after)
