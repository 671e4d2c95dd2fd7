"""Two plans that were tried in the same deals."""

from dataclasses import dataclass

import numpy as np

from games.bots.outpost18.search import Plan
from games.bots.outpost18.tables import Floats

# A gap must be this many standard errors wide, or other deals might have closed it.
STANDARD_ERRORS = 2


@dataclass(frozen=True, slots=True)
class Trial:
    plan: Plan
    # The chance after the rival's reply, in each deal. It is 0 where that reply wins.
    chances: Floats

    @property
    def chance(self) -> float:
        return float(self.chances.mean())

    @property
    def risk(self) -> float:
        """The share of the deals in which the rival wins at once."""
        return float(np.mean(self.chances == 0))


@dataclass(frozen=True, slots=True)
class Comparison:
    worse: Trial
    better: Trial

    @property
    def gap(self) -> float:
        return self.better.chance - self.worse.chance

    @property
    def noise(self) -> float:
        gaps = self.better.chances - self.worse.chances
        return float(STANDARD_ERRORS * gaps.std() / len(gaps) ** 0.5)

    @property
    def is_about_danger(self) -> bool:
        """Whether most of the gap comes from deals in which just one of the plans loses at once."""
        gaps = self.better.chances - self.worse.chances
        one_loses = (self.worse.chances == 0) != (self.better.chances == 0)
        return bool(gaps[one_loses].sum() > max(gaps.sum() / 2, 0))
