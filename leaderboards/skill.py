"""The rating arithmetic: openskill's Bradley-Terry model, directly in points around 1500."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from openskill.models import BradleyTerryFull

# This beta makes 400 points odds of about ten to one, as in Elo. Gamma 1 lets certainty grow as in Glicko.
MODEL = BradleyTerryFull(mu=1500, sigma=250, beta=125, tau=0, gamma=lambda *_: 1)
# Uncertainty added before each match, so that a rating can follow a player who improves.
DRIFT = 10


@dataclass(frozen=True, slots=True)
class Skill:
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def points(self) -> int:
        """What players see. It is not openskill's `ordinal()`, which can fall after a win."""
        return round(self.mu)


def rate(before: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """A table is a duel with each rival, weighted so that in all it counts once at two and twice at eight.

    Rating the table in one call would make a win at eight worth seven duels, and would give players who share
    a place the same change whatever their strength.
    """
    skills = [Skill(skill.mu, math.hypot(skill.sigma, DRIFT)) for skill in before]
    rivals = len(skills) - 1
    weight = (1 + (rivals - 1) / 6) / rivals
    mus, sigmas = [skill.mu for skill in skills], [skill.sigma for skill in skills]
    for one, other in permutations(range(len(skills)), 2):
        if places[one] <= places[other]:
            # A draw comes up in both orders, as half a win for each.
            share = weight / 2 if places[one] == places[other] else weight
            teams = MODEL.rate([[MODEL.rating(skills[seat].mu, skills[seat].sigma)] for seat in (one, other)])
            for seat, [after] in zip((one, other), teams, strict=True):
                mus[seat] += share * (after.mu - skills[seat].mu)
                sigmas[seat] *= (after.sigma / skills[seat].sigma) ** share
    return list(map(Skill, mus, sigmas))
