"""Why one allocation is better than another, in a casual player's words."""

import numpy as np

from games.bots.outpost.plans import Array, worth
from games.rules.outpost.rewards import REWARDS
from games.rules.outpost.values import View

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
# A smaller change in the chance to take a region is not given as a reason.
NOTICEABLE = 0.1


def explain(view: View, played: Array, better: Array, guesses: Array) -> str:
    """Names the region where more soldiers help most, and the one that gives up the most."""
    strongest = guesses.max(axis=1)
    took, takes = (played > strongest).mean(axis=0), (better > strongest).mean(axis=0)
    sentences = []
    if (better > played).any():
        gains = (takes - took) * worth(view.regions, int(better.sum()))
        region = int(np.where(better > played, gains, -1).argmax())
        sentences.append(f"{_change(view, region, played, better)}{_why_more(view, region, took, takes)}.")
    if (better < played).any():
        region = int((played - better).argmax())
        sentences.append(f"{_change(view, region, played, better)}{_why_fewer(took[region], takes[region])}.")
    if (spared := int(played.sum() - better.sum())) > played.sum() / 5:
        sentences.append(f"That keeps {spared:,} more safe at home.")
    return " ".join(sentences)


def _change(view: View, region: int, played: Array, better: Array) -> str:
    instead = f"{played[region]:,.0f}" if played[region] else "none"
    soldiers = {0: "nobody", 1: "1 soldier"}.get(better[region], f"{better[region]:,.0f} soldiers")
    return f"It sends {soldiers} to {_name(view, region)} instead of {instead}"


def _why_more(view: View, region: int, took: Array, takes: Array) -> str:
    if takes[region] - took[region] >= NOTICEABLE:
        return f", which lifts the chance of taking it from about {took[region]:.0%} to {takes[region]:.0%}"
    if view.regions[region] == "times1_5" and takes[region] > 0.5:
        return ", where every extra survivor is multiplied"
    return ", so that rivals must pay more to fight for it"


def _why_fewer(took: float, takes: float) -> str:
    if took < 0.35:
        return ", since the larger force seldom takes it anyway"
    if takes > 0.5:
        return f", and still takes it about {takes:.0%} of the time"
    return ", giving up ground there to spare soldiers"


def _name(view: View, region: int) -> str:
    reward = view.regions[region]
    if view.regions.count(reward) == 1:
        return f"the {REWARDS[reward].label} region"
    return f"the {ORDINALS[view.regions[:region].count(reward)]} {REWARDS[reward].label} region"
