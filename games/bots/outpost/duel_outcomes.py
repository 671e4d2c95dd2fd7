"""A round between two commanders, for every pair of plans at once.

This gives the same armies as `outcomes.py`, several times faster, because a duel's solver spends most of its
time here.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.bots.outpost.chances import IN_A_DUEL, rounds_left
from games.bots.outpost.plans import Array
from games.bots.outpost.rivals import rivals_of
from games.rules.outpost.battle import MAX_ARMY
from games.rules.outpost.rewards import REWARDS
from games.rules.outpost.values import View

Soldiers = NDArray[np.signedinteger[Any]]

# While the two armies together are no larger, every sum fits in 16 bits, which numpy handles fastest.
SMALL_ARMIES = 8_000
# A little of the payoff is the seat's share of all soldiers, so that it plays on once the match is decided.
WEIGHT_OF_SOLDIERS = 0.02
# Tables are worked out in pieces of about this many cells, which fit in a processor's cache.
CELLS_AT_ONCE = 16_000


def duel_payoffs(view: View, seat: int, plans: Array, answers: Array) -> Array:
    """The seat's chance to win the match, by the rival's answer and its own plan. The rival has the rest."""
    table = np.empty((len(answers), len(plans)))
    rows = max(1, CELLS_AT_ONCE // len(plans))
    for first in range(0, len(answers), rows):
        piece = slice(first, first + rows)
        table[piece] = _payoffs(view, *duel_armies(view, seat, plans, answers[piece]))
    return table


def duel_armies(view: View, seat: int, plans: Array, answers: Array) -> tuple[Soldiers, Soldiers]:
    """The seat's new army and its rival's, each by answer and plan."""
    [rival] = rivals_of(view, seat)
    whole: Any = np.int16 if sum(view.armies) <= SMALL_ARMIES else np.int64
    # In a duel both sides lose the same number of soldiers.
    losses, own_gains, rival_gains = np.zeros((3, len(answers), len(plans)), dtype=whole)
    own_refunds = rival_refunds = whole(0)
    for region, sent, met in zip(
        view.regions, plans.T.astype(whole, order="C"), answers.T.astype(whole)[:, :, None], strict=True
    ):
        reward, margin = REWARDS[region], sent - met
        won, lost = margin > 0, margin < 0
        losses += np.minimum(sent, met) * (won | lost)
        if reward.refund:
            own_refunds, rival_refunds = own_refunds + won, rival_refunds + lost
            continue
        gain = whole(reward.plus)
        if growth := reward.times.numerator - reward.times.denominator:
            gain = gain + np.abs(margin) * growth // reward.times.denominator
        own_gains += gain * won
        rival_gains += gain * lost

    def after(army: int, gains: Soldiers, refunds: Any) -> Soldiers:
        if "refund" in view.regions:
            gains += losses * np.minimum(refunds, 2) // 2
        soldiers: Soldiers = army - losses + gains
        return soldiers if whole is np.int16 else np.minimum(soldiers, MAX_ARMY)

    return after(view.armies[seat], own_gains, own_refunds), after(
        view.armies[rival], rival_gains, rival_refunds
    )


def _payoffs(view: View, own: Soldiers, rival: Soldiers) -> Array:
    """`Model.chances` for two seats, in single precision. A `lead` runs from -1 for a loss to 1."""
    ours, theirs = own.astype(np.float32), rival.astype(np.float32)
    if view.round == view.round_limit:
        lead = np.sign(own - rival).astype(np.float32)
    else:
        cushion, power, urgency = IN_A_DUEL
        steepness = (power + urgency / (rounds_left(view) - 1)) / 2
        lead = np.tanh(steepness * np.log((ours + cushion) / (theirs + cushion)))
        lead[rival == 0], lead[own == 0] = 1, -1
    lead += WEIGHT_OF_SOLDIERS * ((ours - theirs) / (ours + theirs) - lead)
    payoffs: Array = (1 + lead) / 2
    return payoffs
