"""The judgement of one allocation, by what its seat could know."""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.bots.base import Assessment, Reason, Sight
from games.bots.outpost.causes import find_reasons
from games.bots.outpost.plans import as_decision, generator
from games.bots.outpost.praise import find_praise
from games.bots.outpost.reasons import in_english
from games.bots.outpost.repairs import repair
from games.bots.outpost.rivals import rivals_of
from games.bots.outpost.yardstick import yardstick_for
from games.rules.outpost.game import Outpost
from games.rules.outpost.values import Allocate, View

SOUND = in_english([Reason("sound")])

# Released names, which the coach no longer reads. Its settings are in `yardstick.py`.
OPINIONS = 8
CANDIDATES_PER_OPINION = 8
STANDARD_ERRORS = 2
SMALLEST_GAIN = 0.005


def assess(sight: Sight[Outpost, View], played: Sequence[Allocate], random: Random) -> Assessment | None:
    view, seat, rng = sight.view, sight.seat, generator(random)
    if not view.armies[seat] or not rivals_of(view, seat):
        return None
    yardstick, plan = yardstick_for(sight, rng), np.array(played[0].soldiers, dtype=float)
    standing = yardstick.standing
    if yardstick.is_mistake(plan):
        better = repair(yardstick, plan)
        reasons = find_reasons(yardstick, plan, better)
        chance = max(0.0, standing - yardstick.cost(plan) + yardstick.cost(better))
        return Assessment(chance, standing, as_decision(better), in_english(reasons), reasons, "mistake")
    if praise := find_praise(yardstick, plan, rng):
        edge, reason = praise
        return Assessment(standing, standing, played, in_english([reason]), [reason], "good", edge)
    return Assessment(standing, standing, played, SOUND, [Reason("sound")])
