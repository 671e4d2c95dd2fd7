"""Measures Outpost's coach: what it says of each level's decisions and of planted blunders, and its reasons."""

import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from benchmarks.arena import play, share_of
from benchmarks.arena_outpost_players import RULES
from games.bots.base import Assessment, Bot, Sight
from games.bots.outpost import BRAINS, assess
from games.bots.outpost.causes import naming
from games.bots.outpost.plans import Array, as_decision, generator
from games.bots.outpost.yardstick import yardstick_for
from games.rules.outpost.game import Outpost
from games.rules.outpost.rewards import REWARDS
from games.rules.outpost.values import Allocate, View

# Games of each table size.
TABLES = {2: 100, 3: 16, 5: 6, 8: 4}
# A blunder is planted only where the seat's army is within this share of its largest rival's.
LEVEL = 0.15

Decision = tuple[Sight[Outpost, View], Sequence[Allocate]]


def decisions(seats: int, count: int, label: str) -> Iterator[tuple[str, Decision]]:
    """Each decision with its bot's level. The general has one seat, and the others' levels are drawn at random."""
    made: list[tuple[str, Decision]] = []

    def recording(level: str) -> Bot:
        def bot(sight: Sight[Outpost, View], random: Random) -> Sequence[Allocate]:
            actions = BRAINS.levels[level](sight, random)
            made.append((level, (Sight(RULES, sight.seat, sight.view, list(sight.events)), actions)))
            return actions

        return bot

    random = Random(f"{label} {seats}")
    for number in range(count):
        levels = ["general", *random.choices(list(BRAINS.levels), k=seats - 1)]
        play(RULES, [recording(level) for level in levels], f"{label} {seats} {number}")
        yield from made
        made.clear()


def blunders(view: View, seat: int) -> dict[str, Array]:
    """Plans that give up the best regions with the match in the balance. The coach has no say in this."""
    army, largest_rival = view.armies[seat], max(np.delete(view.armies, seat))
    if abs(army - largest_rival) > LEVEL * max(army, largest_rival):
        return {}

    def to_the_poorest(force: int) -> Array:
        """The poorest region is the one from which the fewest of this force would return if unopposed."""
        returning = [REWARDS[region].applied_to(force) for region in view.regions]
        return force * np.eye(len(returning))[np.argmin(returning)]

    return {
        "everyone stays at home": to_the_poorest(0),
        "the whole army goes to the poorest region": to_the_poorest(army),
        "half goes to the poorest region and half stays at home": to_the_poorest(army // 2),
    }


def explained(decision: Decision, found: Assessment, reasons: int, random: Random) -> float:
    """The share of a mistake's cost that is won back by making only the changes that its first reasons name.

    Soldiers that those changes need come from home, and then from the regions that the better plan cuts.
    """
    sight, actions = decision
    view, yardstick = sight.view, yardstick_for(sight, generator(random))
    played, better = (np.array(each[0].soldiers, dtype=float) for each in (actions, found.better))
    named = [
        any(naming(view, region).items() <= reason.values.items() for reason in found.reasons[:reasons])
        for region in range(len(played))
    ]
    changed = np.where(named, better, played)
    spare = np.maximum(changed - better, 0)
    if (lacking := changed.sum() - view.armies[sight.seat]) > 0:
        changed -= np.ceil(spare * lacking / spare.sum())
    as_played, as_named, at_best = yardstick.values(np.array([played, changed, better]))
    return float(np.clip((as_named - as_played) / max(at_best - as_played, 1e-9), 0, 1))


def report_verdicts(tables: dict[int, int], label: str) -> None:
    verdicts: dict[str, Counter[str]] = defaultdict(Counter)
    by_first, by_all, random = [], [], Random(label)
    for seats, count in tables.items():
        for level, (sight, actions) in decisions(seats, count, label):
            # Larger tables cost more to judge, so there the other levels are left out.
            if level != "general" and seats > 2:
                continue
            cases = {level: actions}
            if level == "general" and sight.seat == 0:
                cases |= {name: as_decision(plan) for name, plan in blunders(sight.view, sight.seat).items()}
            for name, played in cases.items():
                found = assess(sight, played, random)
                assert found
                verdicts[name][found.verdict] += 1
                if name == "general" and 0.05 <= found.best <= 0.95:
                    verdicts["general, with a chance of 5 to 95%"][found.verdict] += 1
                if found.verdict == "mistake" and (name == level or (seats > 2 and name.startswith("half"))):
                    by_first.append(explained((sight, played), found, 1, random))
                    by_all.append(explained((sight, played), found, len(found.reasons), random))
    print(
        f"{', '.join(map(str, tables))} seats\n\n| Decisions | Count | Mistakes | Good |\n|---|---|---|---|"
    )
    for name, counts in sorted(verdicts.items()):
        total = counts.total()
        print(f"| {name} | {total:,} | {share_of(counts['mistake'], total)} | {counts['good'] / total:.1%} |")
    print(
        f"\nOf {len(by_all)} mistakes' costs, the first reason explains {_mean(by_first)}, and all {_mean(by_all)}\n"
    )


def _mean(shares: Sequence[float]) -> str:
    return f"{statistics.fmean(shares):.0%} ± {196 * statistics.stdev(shares) / len(shares) ** 0.5:.0f}"


def time_a_long_review() -> float:
    """Seconds of CPU to judge 12 rounds in which 8 seats stay level and every decision is a mistake."""
    random, began = Random("review"), time.process_time()
    for number in range(1, 13):
        regions = tuple(random.choices(list(REWARDS), k=10))
        view = View(number, 12, False, (100,) * 8, regions, (False,) * 8, (None,) * 8)
        for seat in range(8):
            assess(Sight(RULES, seat, view), as_decision(np.zeros(10)), random)
    return time.process_time() - began


def report_coach() -> None:
    report_verdicts({2: TABLES[2]}, "coach")
    report_verdicts({seats: count for seats, count in TABLES.items() if seats > 2}, "coach")
    print(f"A review of 96 mistakes at 8 seats: {time_a_long_review():.0f} s")
