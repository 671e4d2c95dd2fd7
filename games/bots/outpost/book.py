"""The opening book: the general's mix for the first round of a default duel, for each set of regions.

`solve_book.py` writes the file. An entry has a row for each plan: its forces, with the regions in
alphabetical order of reward, and then its weight. Nothing is read until an entry is needed.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator

from games.bots.outpost.plans import Array, Mix, sample, scaled, shuffled
from games.rules.outpost.values import View

FILE = Path(__file__).with_name("book.npz")
ARMY = 100
REGIONS = 4


def entry_name(view: View) -> str:
    return "-".join(sorted(view.regions))


def is_in_book(view: View) -> bool:
    """Whether the position has the very payoffs that were solved, up to the order of the regions.

    A duel's chances do not depend on the rounds left, so any round but the last will do.
    """
    return (
        [army for army in view.armies if army] == [ARMY, ARMY]
        and len(view.regions) == REGIONS
        and view.round != view.round_limit
        and not view.all_in
    )


def look_up(view: View, rng: Generator) -> Mix:
    """The mix for the view's regions, in their order. Shuffling like regions makes it harder to answer."""
    rows = _entry(entry_name(view))
    places = np.argsort(view.regions, kind="stable").argsort()
    return Mix(shuffled(rows[:, places], view.regions, rng), rows[:, -1] / rows[:, -1].sum())


def first_pool(view: View, seat: int, count: int, rng: Generator) -> Array:
    """Plans for a duel's solver to start from: random ones, and as many from the book, scaled to the army."""
    plans = sample(view, seat, count, rng)
    # A commander who left in this round leaves two armies with more regions than the book has.
    if len(view.regions) != REGIONS:
        return plans
    return np.concatenate([plans, scaled(look_up(view, rng).draw(count, rng), ARMY, view, seat)])


@cache
def _entry(name: str) -> Array:
    with np.load(FILE) as entries:
        rows: Array = entries[name].astype(float)
    return rows
