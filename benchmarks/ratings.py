"""How soon a ranking settles: simulated players of known strength, rated by us and by plain Elo."""

import math
from itertools import combinations
from random import Random

import numpy as np

from leaderboards.skill import Skill, rate

PLAYERS, SPREAD, RUNS, MOST_MATCHES = 200, 200, 10, 80
TARGETS = (0.8, 0.9, 0.95)


class Ours:
    name = "Ours"

    def __init__(self) -> None:
        self.skills = [Skill()] * PLAYERS

    def update(self, table: list[int], places: list[int]) -> None:
        for player, after in zip(table, rate([self.skills[player] for player in table], places), strict=True):
            self.skills[player] = after

    def ratings(self) -> list[float]:
        return [skill.mu for skill in self.skills]


class Elo:
    """At a table, K is shared among the rivals."""

    name = "Elo, K = 32"

    def __init__(self) -> None:
        self.points = [1500.0] * PLAYERS

    def update(self, table: list[int], places: list[int]) -> None:
        before = list(self.points)
        for (one, place), (other, other_place) in combinations(zip(table, places, strict=True), 2):
            expected = 1 / (1 + 10 ** ((before[other] - before[one]) / 400))
            gain = 32 / (len(table) - 1) * ((place < other_place) - expected)
            self.points[one] += gain
            self.points[other] -= gain

    def ratings(self) -> list[float]:
        return self.points


def simulate(system: Ours | Elo, seats: int, seed: int) -> list[tuple[float, float]]:
    """After each match of every player: the rank correlation with the truth, and the error in points."""
    random = Random(seed)
    truth = np.array([random.gauss(1500, SPREAD) for _ in range(PLAYERS)])
    course = []
    for _ in range(MOST_MATCHES):
        order = random.sample(range(PLAYERS), PLAYERS)
        for table in (order[at : at + seats] for at in range(0, PLAYERS, seats)):
            # Gumbel noise makes each pair's result follow Elo's own curve, which favours Elo if anything.
            form = [
                truth[player] - 400 / math.log(10) * math.log(-math.log(random.random())) for player in table
            ]
            system.update(table, [1 + sum(other > own for other in form) for own in form])
        ratings = np.array(system.ratings())
        ranks = (values.argsort().argsort() for values in (ratings, truth))
        course.append((float(np.corrcoef(*ranks)[0, 1]), float((ratings - truth).std())))
    return course


def main() -> None:
    print(f"| Table | System | {' | '.join(f'To {target}' for target in TARGETS)} | Error after 20 |")
    for seats in (2, 4, 8):
        for system in (Ours, Elo):
            course = np.mean([simulate(system(), seats, seed) for seed in range(RUNS)], axis=0)
            needed = [
                next((n for n, (rho, _) in enumerate(course, 1) if rho >= t), f"over {MOST_MATCHES}")
                for t in TARGETS
            ]
            print(f"| {seats} | {system.name} | {' | '.join(map(str, needed))} | {course[19][1]:.0f} |")


if __name__ == "__main__":
    main()
