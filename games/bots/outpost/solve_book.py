"""Solves the opening book again: `python -m games.bots.outpost.solve_book`. It takes a few minutes."""

from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from tqdm import tqdm

from games.bots.outpost import book
from games.bots.outpost.chances import HORIZON
from games.bots.outpost.duel import FOR_THE_BOOK, Effort, Habits, solve_duel
from games.bots.outpost.habits import TRUST_IN_A_STRANGER, ordinary
from games.bots.outpost.plans import Array, sample
from games.rules.outpost.rewards import REWARDS
from games.rules.outpost.values import View

FIRST_POOL = 256
ORDINARY_PLANS = 512
# The weights of an entry's plans add up to about this, and are stored as 16-bit numbers.
TOTAL_WEIGHT = 10_000


def openings() -> list[View]:
    return [
        View(1, HORIZON, False, (book.ARMY, book.ARMY), regions, (False, False), (None, None))
        for regions in combinations_with_replacement(sorted(REWARDS), book.REGIONS)
    ]


def solve_entry(view: View, effort: Effort = FOR_THE_BOOK) -> Array:
    rng = np.random.default_rng(list(book.entry_name(view).encode()))
    pools = sample(view, 0, FIRST_POOL, rng), sample(view, 1, FIRST_POOL, rng)
    habits = Habits(ordinary(view, 1, ORDINARY_PLANS, rng), TRUST_IN_A_STRANGER)
    mix, _ = solve_duel(view, 0, pools, habits, effort, rng)
    return np.column_stack([mix.plans, np.ceil(mix.odds * TOTAL_WEIGHT)])


def main() -> None:
    entries: dict[str, Any] = {
        book.entry_name(view): solve_entry(view).astype(np.uint16) for view in tqdm(openings(), disable=None)
    }
    np.savez_compressed(book.FILE, **entries)


if __name__ == "__main__":
    main()
