"""Measures how Outpost's bots do against each other, attackers and people's plans, and how long they think."""

import statistics
import time
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.arena import GAMES, duel, play, score, share_of
from benchmarks.arena_outpost_attacker import DECIDED, Attacker, watching
from benchmarks.arena_outpost_players import RULES, SIMPLE
from games.bots.base import Bot, Sight
from games.bots.outpost import captain, chances, general, recruit
from games.bots.outpost.plans import as_decision, worth
from games.rules.base import EVERYTHING, Result, Table, Viewer
from games.rules.dice import Dice
from games.rules.outpost.battle import MAX_ARMY
from games.rules.outpost.game import Outpost
from games.rules.outpost.values import Options, State

HEADING = "| Pairing | Games | Score (95% interval) |\n|---|---|---|"


class CalledEarly(Outpost):
    """A duel ends as soon as one side has next to no chance, which saves about half of an attack's time."""

    def result(self, state: State) -> Result | None:
        if not state.ending and min(chances(self, self.view(state, EVERYTHING))) < DECIDED:
            state = replace(state, ending="round_limit")
        return super().result(state)


def report_pairings() -> None:
    pairings: list[tuple[str, Bot, Bot, int]] = [
        ("captain against recruit", captain, recruit, GAMES),
        ("general against captain", general, captain, 800),
        *((f"general against {name}", general, bot, 300) for name, bot in SIMPLE.items()),
        *(
            (f"{name} against recruit", SIMPLE[name], recruit, GAMES)
            for name in ("an even split", "a random split")
        ),
    ]
    print(HEADING)
    for name, bot, rival, games in pairings:
        print(f"| {name} | {games:,} | {score(duel(RULES, bot, rival, games, 'measure'))} |", flush=True)


def report_attacks() -> None:
    # The book has one mix for an opening, so more looks at it only show more orders of like regions.
    attacks = [
        ("every round, 100 soldiers", Attacker(watching(4), watching(3)), 100, 1000),
        ("the opening, 100 soldiers", Attacker(watching(4)), 100, 1000),
        ("every round, 50 soldiers", Attacker(watching(6), watching(3)), 50, 500),
        ("every round, 200 soldiers", Attacker(watching(6), watching(3)), 200, 500),
    ]
    print(HEADING)
    for name, attacker, soldiers, games in attacks:
        played = duel(
            CalledEarly(version=1), attacker, general, games, f"held out: {name}", soldiers=soldiers
        )
        print(f"| The best answer in {name} | {games:,} | {score(played)} |", flush=True)


def report_tables() -> None:
    print(HEADING)
    for seats, games in ((3, 100), (8, 40)):
        wins = sum(
            play(RULES, [general, *[captain] * (seats - 1)], f"table {n}").share(0) for n in range(games)
        )
        print(f"| general against {seats - 1} captains | {games} | {share_of(wins, games)} |", flush=True)


def report_people(path: Path, bot: Bot = general) -> None:
    """The bot's army after the opening round against seven plans, beside the table's mean."""
    rows = np.genfromtxt(path, delimiter=",", names=True)
    plans = np.column_stack([rows[f"value_{value}"] for value in range(10, 0, -1)])
    armies, leads, firsts = [], [], 0
    for number in range(GAMES):
        random, table = Random(f"humans {number}"), Table(8, Dice(f"humans {number}"))
        state = RULES.start(Options(), table).state
        ranks = (-worth(state.regions, 100)).argsort(kind="stable").argsort()
        decisions = [bot(Sight(RULES, 0, RULES.view(state, Viewer(0))), random)]
        decisions += [as_decision(plans[row][ranks]) for row in random.sample(range(len(plans)), 7)]
        for seat, decision in enumerate(decisions):
            state = RULES.play(state, seat, decision, table).state
        armies.append(state.armies[0])
        leads.append(state.armies[0] - statistics.fmean(state.armies))
        firsts += state.armies[0] == max(state.armies)
    reach = 1.96 * statistics.stdev(leads) / GAMES**0.5
    print(
        f"After one round against seven people's plans: {statistics.fmean(armies):.1f} soldiers, "
        f"{statistics.fmean(leads):+.1f} ± {reach:.1f} on the table's mean, first in {share_of(firsts, GAMES)}"
    )


def report_speed() -> None:
    """Level armies take the longest, since the general stops early in a match that is decided."""
    print("| Seats | Armies | Mean | Slowest |\n|---|---|---|---|")
    for seats in (2, 3, 5, 8):
        for army in (120, MAX_ARMY):
            seconds = []
            for number in range(30):
                state = RULES.start(Options(), Table(seats, Dice(f"speed {number}"))).state
                view = RULES.view(replace(state, armies=(army,) * seats), Viewer(0))
                began = time.process_time()
                general(Sight(RULES, 0, view), Random(number))
                seconds.append(time.process_time() - began)
            print(
                f"| {seats} | {army:,} | {1000 * statistics.fmean(seconds):.0f} ms | {1000 * max(seconds):.0f} ms |"
            )
