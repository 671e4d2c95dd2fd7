"""Measures how fair Outpost 18's coach is: its verdicts, the blunders that it catches, and its reasons."""

import statistics
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from benchmarks import arena
from benchmarks.arena_outpost18_blunders import BLUNDERS
from benchmarks.arena_outpost18_duels import Decision, Duel
from games.bots.base import Assessment
from games.bots.outpost18.captain import captain
from games.bots.outpost18.causes import causes
from games.bots.outpost18.coach import assess
from games.bots.outpost18.planner import Planner
from games.rules.outpost18.actions import Action

DECISIONS = 1000
RIVALS_DECISIONS = 200
BLUNDERS_OF_A_KIND = 150
MISTAKES = 100
# The second opinion on a mistake plays on for much longer than the coach does, in other deals.
AUDIT_DEALS = 72
AUDIT_TURNS = 5

# The kind of cause that the last of a mistake's reasons names.
KIND_NAMED = {
    **dict.fromkeys(["safer_core", "adds_resources", "adds_defender", "adds_draw"], "station"),
    **dict.fromkeys(["threatens_to_win", "stronger_fleet", "ships_for_later"], "fleet"),
    **dict.fromkeys(["weaker_rival", "rival_loses_ships"], "rival_fleet"),
    "rival_loses_upgrades": "rival_station",
    "cards_for_later": "hand",
    "holds_up": "rest",
}


def measure_verdicts(duels: Sequence[Duel]) -> None:
    random = Random("verdicts")
    todays = [decision for duel in duels for decision in duel.decisions_of(duel.seat)]
    released = [decision for duel in duels for decision in duel.decisions_of(1 - duel.seat)]
    random.shuffle(todays)
    random.shuffle(released)
    players = {
        "general": [(made, made.actions) for made in todays[:DECISIONS]],
        "released general": [(made, made.actions) for made in released[:RIVALS_DECISIONS]],
        "captain": [(made, captain(made.sight, random)) for made in todays[:RIVALS_DECISIONS]],
    }
    print("| Player | Decisions | Mistakes | Good |\n|---|---|---|---|")
    seconds = []
    for name, decisions in players.items():
        verdicts = Counter[str]()
        for made, actions in decisions:
            began = time.process_time()
            if found := assess(made.sight, actions, random):
                verdicts[found.verdict] += 1
                seconds.append(time.process_time() - began)
        shares = (arena.share_of(verdicts[verdict], verdicts.total()) for verdict in ("mistake", "good"))
        print(f"| {name} | {verdicts.total():,} | {' | '.join(shares)} |", flush=True)
    print(
        f"Judging one: mean {statistics.fmean(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms"
    )


def measure_blunders(duels: Sequence[Duel]) -> None:
    random = Random("blunders")
    turns = [turn for duel in duels for turn in duel.turns_of(duel.seat)]
    random.shuffle(turns)
    print("| Blunder | Planted | Caught |\n|---|---|---|")
    every = []
    for name, plant in BLUNDERS.items():
        planted = ((made, blunder) for state, made in turns if (blunder := plant(state, made, random)))
        caught = [bool(_mistake(*case, random)) for case in islice(planted, BLUNDERS_OF_A_KIND)]
        every += caught
        print(f"| {name} | {len(caught)} | {arena.share_of(sum(caught), len(caught))} |", flush=True)
    print(f"| All | {len(every)} | {arena.share_of(sum(every), len(every))} |")


def measure_reasons(duels: Sequence[Duel]) -> None:
    """Takes the released general's mistakes, other than missed wins and discards, to a second opinion."""
    random = Random("reasons")
    count, confirmed, largest, by_guess = 0, 0, 0, 0.0
    for made, found in islice(_rivals_mistakes(duels, random), MISTAKES):
        planner = Planner.of(made.sight, random)
        plans = planner.follow(made.actions), planner.follow(found.better)
        shares = causes(planner, *plans, deals=AUDIT_DEALS, turns=AUDIT_TURNS)
        count += 1
        confirmed += sum(cause.share for cause in shares) > 0
        largest += shares[0].kind == KIND_NAMED[found.reasons[-1].code]
        by_guess += 1 / max(1, sum(cause.share > 0 for cause in shares))
    print(
        f"Of {count} mistakes, the second opinion also prefers the coach's plan in {arena.share_of(confirmed, count)}."
    )
    print(f"The named cause is its largest in {arena.share_of(largest, count)}.")
    print(f"Naming any one of the helpful differences at random would be right in {by_guess / count:.0%}.")


def _rivals_mistakes(duels: Sequence[Duel], random: Random) -> Iterator[tuple[Decision, Assessment]]:
    turns = [made for duel in duels for _, made in duel.turns_of(1 - duel.seat)]
    random.shuffle(turns)
    for made in turns:
        if (found := _mistake(made, made.actions, random)) and found.best < 1:
            yield made, found


def _mistake(made: Decision, actions: Sequence[Action], random: Random) -> Assessment | None:
    found = assess(made.sight, actions, random)
    return found if found and found.verdict == "mistake" else None
