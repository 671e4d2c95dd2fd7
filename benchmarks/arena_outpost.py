"""Measures Outpost's bots and chances: `python -m benchmarks.arena_outpost [PLANS.csv] [--fit]`."""

import argparse
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.arena import GAMES, Game, calibration, duel, play, score
from games.bots.base import Bot, Sight
from games.bots.outpost import BRAINS
from games.bots.outpost.captain import captain
from games.bots.outpost.chances import Model, chances, rounds_left
from games.bots.outpost.general import general
from games.bots.outpost.plans import Array, as_decision, split, worth
from games.bots.outpost.recruit import recruit
from games.rules.base import EVERYTHING, Table, Viewer
from games.rules.dice import Dice
from games.rules.outpost.game import Outpost
from games.rules.outpost.rewards import REWARDS
from games.rules.outpost.values import Allocate, Options, View

RULES = Outpost(version=1)
# Games of each table size, for fitting and for calibration.
TABLES = {2: 400, 3: 100, 5: 60, 8: 40}


# Fixed strategies


def splitting(weigh: Callable[[Array, Random], Array]) -> Bot:
    """A bot that sends its whole army, by weights that it derives from the regions' worth."""

    def bot(sight: Sight[Outpost, View], random: Random) -> list[Allocate]:
        army = sight.view.armies[sight.seat]
        return as_decision(split(army, weigh(worth(sight.view.regions, army), random)[None])[0])

    return bot


def one_everywhere(sight: Sight[Outpost, View], random: Random) -> list[Allocate]:
    return as_decision((np.arange(len(sight.view.regions)) < sight.view.armies[sight.seat]).astype(float))


def forgetful_general(sight: Sight[Outpost, View], random: Random) -> list[Allocate]:
    return general(replace(sight, events=()), random)


SIMPLE: dict[str, Bot] = {
    "an even split": splitting(lambda gains, _: np.ones_like(gains)),
    "a split by reward value": splitting(lambda gains, _: gains),
    "everything on the best region": splitting(lambda gains, _: np.eye(len(gains))[gains.argmax()]),
    "one soldier everywhere": one_everywhere,
    "a random split": splitting(lambda gains, random: np.array([random.expovariate(1) for _ in gains])),
}


@dataclass(frozen=True)
class Rule:
    """A two-seat strategy that ignores history, with every trait between 0 and 1."""

    traits: dict[str, float]
    TRAITS = (*REWARDS, "greed", "whim", "sent ahead", "sent behind", "scouts")

    def __call__(self, sight: Sight[Outpost, View], random: Random) -> list[Allocate]:
        view, traits, army = sight.view, self.traits, sight.view.armies[sight.seat]
        liking = np.array(
            [
                (traits[region] + 0.01) * random.lognormvariate(0, 1.5 * traits["whim"])
                for region in view.regions
            ]
        )
        weights = liking * worth(view.regions, army) ** (3 * traits["greed"])
        sent = round(army * min(1, 1.5 * traits["sent ahead" if army == max(view.armies) else "sent behind"]))
        scouts = min(round(4 * traits["scouts"]), sent // len(weights))
        return as_decision(split(sent - scouts * len(weights), weights[None])[0] + scouts)

    def varied(self, random: Random) -> "Rule":
        return Rule({name: min(1, max(0, random.gauss(trait, 0.15))) for name, trait in self.traits.items()})


def search() -> Rule:
    """Evolves rules against the general, then plays off the survivors."""
    random = Random("search")

    def fittest(rules: Sequence[Rule], keep: int, games: int, label: str) -> list[Rule]:
        def wins(rule: Rule) -> float:
            return sum(game.share(seat) for game, seat in duel(RULES, rule, general, games, label))

        return sorted(rules, key=wins)[-keep:]

    rules = [Rule({name: random.random() for name in Rule.TRAITS}) for _ in range(30)]
    rules = fittest(rules, keep=4, games=10, label="search")
    for generation in range(3):
        rules += [rule.varied(random) for rule in rules * 2]
        rules = fittest(rules, keep=4, games=16, label=f"search {generation}")
    return fittest(rules, keep=1, games=50, label="search final")[0]


# Human plans


def human_openings(path: Path) -> str:
    """The general's army after the opening round against seven plans, beside the table's mean."""
    rows = np.genfromtxt(path, delimiter=",", names=True)
    plans = np.column_stack([rows[f"value_{value}"] for value in range(10, 0, -1)])
    armies, leads = [], []
    for number in range(GAMES):
        random, table = Random(f"humans {number}"), Table(8, Dice(f"humans {number}"))
        state = RULES.start(Options(), table).state
        ranks = (-worth(state.regions, 100)).argsort(kind="stable").argsort()
        decisions = [general(Sight(RULES, 0, RULES.view(state, Viewer(0))), random)]
        decisions += [as_decision(plans[row][ranks]) for row in random.sample(range(len(plans)), 7)]
        for seat, decision in enumerate(decisions):
            state = RULES.play(state, seat, decision, table).state
        armies.append(state.armies[0])
        leads.append(state.armies[0] - statistics.fmean(state.armies))
    reach = 1.96 * statistics.stdev(leads) / GAMES**0.5
    return f"{statistics.fmean(armies):.1f} soldiers, {statistics.fmean(leads):+.1f} ± {reach:.1f} on the table's mean"


# Chances


def mixed_games(seats: int, label: str) -> list[Game]:
    random, levels = Random(f"{label} {seats}"), list(BRAINS.levels.values())
    return [
        play(RULES, random.choices(levels, k=seats), f"{label} {seats} {n}") for n in range(TABLES[seats])
    ]


def round_openings(games: Sequence[Game]) -> Iterator[tuple[View, list[float]]]:
    """The view as each round opens, with the share of the win that each seat went on to take."""
    for game in games:
        for state in game.states:
            if not any(state.orders):
                yield RULES.view(state, EVERYTHING), [game.share(seat) for seat in range(len(state.armies))]


def fit() -> Model:
    """The model on a grid that makes the winners likeliest."""
    samples = []
    for seats in TABLES:
        views, shares = zip(*round_openings(mixed_games(seats, "fit")), strict=True)
        armies = np.array([view.armies for view in views], dtype=float).T
        samples.append((armies, np.array([rounds_left(view) for view in views]), np.array(shares).T))

    def likelihood(model: Model) -> float:
        return sum(
            float((won * np.log(model.chances(armies, rounds) + 1e-6)).sum())
            for armies, rounds, won in samples
        )

    grid = product((0, 10, 40), range(1, 9), range(0, 65, 8))
    return max(map(Model._make, grid), key=likelihood)


# The report


def report_duels() -> None:
    rule = search()
    pairings: list[tuple[str, Bot, Bot]] = [
        ("captain against recruit", captain, recruit),
        ("general against captain", general, captain),
        *((f"general against {name}", general, bot) for name, bot in SIMPLE.items()),
        ("the best rule found against general", rule, general),
        ("general without its memory against general", forgetful_general, general),
    ]
    slowest = 0.0
    print("| Pairing | Score (95% interval) |\n|---|---|")
    for name, bot, rival in pairings:
        played = duel(RULES, bot, rival, label="measure")
        slowest = max(slowest, *(max(game.slowest) for game, _ in played))
        print(f"| {name} | {score(played)} |", flush=True)
    print(f"\nSlowest decision: {1000 * slowest:.0f} ms")
    print("Best rule:", ", ".join(f"{name} {trait:.2f}" for name, trait in rule.traits.items()))


def report_chances(seats: int) -> None:
    games = mixed_games(seats, "held out")
    forecasts = [
        (chance, share)
        for view, shares in round_openings(games)
        for chance, share, army in zip(chances(RULES, view), shares, view.armies, strict=True)
        if army
    ]
    slowest = max(max(game.slowest) for game in games)
    print(f"\n{seats} seats, {len(games)} games, slowest decision {1000 * slowest:.0f} ms\n")
    print(calibration(forecasts), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "plans", nargs="?", type=Path, help="a CSV of human plans, in columns value_1 to value_10"
    )
    parser.add_argument("--fit", action="store_true", help="only fit the model of the chances, and print it")
    arguments = parser.parse_args()
    if arguments.fit:
        print(fit())
        return
    if arguments.plans:
        print(f"The general after one round against seven human plans: {human_openings(arguments.plans)}\n")
    report_duels()
    for seats in TABLES:
        report_chances(seats)


if __name__ == "__main__":
    main()
