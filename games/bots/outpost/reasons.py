"""Why one allocation is better than another, in a casual player's words."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from core.sentences import Sentence, plural_sentence, sentence
from games.bots.base import Reason
from games.bots.outpost.plans import Array, worth
from games.rules.outpost.rewards import REWARDS
from games.rules.outpost.values import View

# A released name. The sentences use `_REGION_NAMES`.
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
# A smaller change in the chance to take a region is not given as a reason.
NOTICEABLE = 0.1

# The first is for a region whose reward is the only one of its kind. The others tell equal rewards apart.
_REGION_NAMES = (
    sentence("the %(reward)s region"),
    sentence("the first %(reward)s region"),
    sentence("the second %(reward)s region"),
    sentence("the third %(reward)s region"),
    sentence("the fourth %(reward)s region"),
    sentence("the fifth %(reward)s region"),
    sentence("the sixth %(reward)s region"),
    sentence("the seventh %(reward)s region"),
    sentence("the eighth %(reward)s region"),
    sentence("the ninth %(reward)s region"),
    sentence("the tenth %(reward)s region"),
)

# Stored reviews hold these codes and their values, so neither may change. "It" is the better allocation.
_SENTENCES = {
    "sound": sentence("No allocation does clearly better against what the rivals were likely to send."),
    "more_likelier": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of %(instead)s, which lifts the chance of "
        "taking it from about %(took)s%% to %(takes)s%%.",
        "It sends %(count)s soldiers to %(region)s instead of %(instead)s, which lifts the chance of "
        "taking it from about %(took)s%% to %(takes)s%%.",
        count=0,
    ),
    "some_likelier": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of none, which lifts the chance of taking it "
        "from about %(took)s%% to %(takes)s%%.",
        "It sends %(count)s soldiers to %(region)s instead of none, which lifts the chance of taking it "
        "from about %(took)s%% to %(takes)s%%.",
        count=0,
    ),
    "more_multiplied": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of %(instead)s, where every extra survivor is "
        "multiplied.",
        "It sends %(count)s soldiers to %(region)s instead of %(instead)s, where every extra survivor is "
        "multiplied.",
        count=0,
    ),
    "some_multiplied": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of none, where every extra survivor is multiplied.",
        "It sends %(count)s soldiers to %(region)s instead of none, where every extra survivor is "
        "multiplied.",
        count=0,
    ),
    "more_dearer": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of %(instead)s, so that rivals must pay more to "
        "fight for it.",
        "It sends %(count)s soldiers to %(region)s instead of %(instead)s, so that rivals must pay more "
        "to fight for it.",
        count=0,
    ),
    "some_dearer": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of none, so that rivals must pay more to fight "
        "for it.",
        "It sends %(count)s soldiers to %(region)s instead of none, so that rivals must pay more to fight "
        "for it.",
        count=0,
    ),
    "fewer_hopeless": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of %(instead)s, since the larger force seldom "
        "takes it anyway.",
        "It sends %(count)s soldiers to %(region)s instead of %(instead)s, since the larger force seldom "
        "takes it anyway.",
        count=0,
    ),
    "nobody_hopeless": sentence(
        "It sends nobody to %(region)s instead of %(instead)s, since the larger force seldom takes it anyway."
    ),
    "fewer_enough": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of %(instead)s, and still takes it about "
        "%(takes)s%% of the time.",
        "It sends %(count)s soldiers to %(region)s instead of %(instead)s, and still takes it about "
        "%(takes)s%% of the time.",
        count=0,
    ),
    "fewer_spared": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of %(instead)s, giving up ground there to spare "
        "soldiers.",
        "It sends %(count)s soldiers to %(region)s instead of %(instead)s, giving up ground there to "
        "spare soldiers.",
        count=0,
    ),
    "nobody_spared": sentence(
        "It sends nobody to %(region)s instead of %(instead)s, giving up ground there to spare soldiers."
    ),
    "more_at_home": plural_sentence(
        "That keeps %(count)s more safe at home.", "That keeps %(count)s more safe at home.", count=0
    ),
}


def find_reasons(view: View, played: Array, better: Array, guesses: Array) -> list[Reason]:
    """Names the region where more soldiers help most, and the one that gives up the most."""
    strongest = guesses.max(axis=1)
    # The chance to take each region, with the orders that were played and with the better ones.
    took, takes = (played > strongest).mean(axis=0), (better > strongest).mean(axis=0)

    def about(region: int) -> dict[str, Any]:
        return {
            "reward": view.regions[region],
            "ordinal": _ordinal(view, region),
            "count": int(better[region]),
            "instead": int(played[region]),
            "took": round(100 * float(took[region])),
            "takes": round(100 * float(takes[region])),
        }

    reasons = []
    if (better > played).any():
        gains = (takes - took) * worth(view.regions, int(better.sum()))
        region = int(np.where(better > played, gains, -1).argmax())
        change = "more" if played[region] else "some"
        reasons.append(Reason(f"{change}_{_why_more(view, region, took, takes)}", about(region)))
    if (better < played).any():
        region = int((played - better).argmax())
        change = "fewer" if better[region] else "nobody"
        reasons.append(Reason(f"{change}_{_why_fewer(took[region], takes[region])}", about(region)))
    spared = int(played.sum() - better.sum())
    if spared > played.sum() / 5:
        reasons.append(Reason("more_at_home", {"count": spared}))
    return reasons


def word(reason: Reason) -> Sentence:
    values = dict(reason.values)
    if "reward" in values:
        reward = REWARDS[values["reward"]].name
        values["region"] = replace(_REGION_NAMES[values["ordinal"]], values={"reward": reward})
    return replace(_SENTENCES[reason.code], values=values)


def in_english(reasons: Iterable[Reason]) -> str:
    return " ".join(str(word(reason)) for reason in reasons)


def explain(view: View, played: Array, better: Array, guesses: Array) -> str:
    return in_english(find_reasons(view, played, better, guesses))


def _why_more(view: View, region: int, took: Array, takes: Array) -> str:
    if takes[region] - took[region] >= NOTICEABLE:
        return "likelier"
    if view.regions[region] == "times1_5" and takes[region] > 0.5:
        return "multiplied"
    return "dearer"


def _why_fewer(took: float, takes: float) -> str:
    if took < 0.35:
        return "hopeless"
    return "enough" if takes > 0.5 else "spared"


def _ordinal(view: View, region: int) -> int:
    """Which of the regions with its reward this is, counted from 1. It is 0 if there is no other."""
    reward = view.regions[region]
    return view.regions[: region + 1].count(reward) if view.regions.count(reward) > 1 else 0
