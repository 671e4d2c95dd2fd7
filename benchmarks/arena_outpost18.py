"""Measures Outpost 18's bots and coach: `python -m benchmarks.arena_outpost18`.

Name some of the parts to run only those. All but `levels` and `equals` use the duels against the released general.
"""

import argparse
import statistics
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from benchmarks import arena
from benchmarks.arena_outpost18_coach import measure_blunders, measure_reasons, measure_verdicts
from benchmarks.arena_outpost18_duels import Duel, duels_against_released
from benchmarks.arena_outpost18_positions import RULES, can_win, crowded, random_play
from games.bots.base import Bot, Sight
from games.bots.outpost18.captain import captain
from games.bots.outpost18.estimates import chances
from games.bots.outpost18.general import general
from games.bots.outpost18.recruit import recruit
from games.rules.base import EVERYTHING, Table, Viewer
from games.rules.dice import Dice
from games.rules.outpost18.position import Position

LEVEL_GAMES = 200
EQUALS_GAMES = 200
SAMPLED_POSITIONS = 600
CROWDED_POSITIONS = 60


def measure_levels() -> None:
    print("| Pairing | Score (95% interval) | Mean turns | Longest |\n|---|---|---|---|")
    pairings: dict[str, tuple[Bot, Bot]] = {
        "recruit against random play": (recruit, random_play),
        "captain against recruit": (captain, recruit),
        "general against captain": (general, captain),
    }
    for name, (bot, rival) in pairings.items():
        duels = arena.duel(RULES, bot, rival, LEVEL_GAMES, f"measure {name}")
        turns = [game.states[-1].turn for game, _ in duels]
        print(f"| {name} | {arena.score(duels)} | {statistics.fmean(turns):.0f} | {max(turns)} |", flush=True)


def measure_strength(duels: Sequence[Duel]) -> None:
    print(
        f"Against the released general, in {len(duels):,} duels: {arena.score([(d.game, d.seat) for d in duels])}"
    )
    for seat in (0, 1):
        print(f"In seat {seat}: {arena.score([(duel.game, seat) for duel in duels if duel.seat == seat])}")
    turns = [duel.game.states[-1].turn for duel in duels]
    print(f"Turns: mean {statistics.fmean(turns):.0f}, longest {max(turns)}")
    thinking = [decision.seconds * 1000 for duel in duels for decision in duel.decisions_of(duel.seat)]
    print(
        f"{len(thinking):,} decisions: mean {statistics.fmean(thinking):.0f} ms, slowest {max(thinking):.0f} ms"
    )


def measure_wins(duels: Sequence[Duel]) -> None:
    random = Random("measure positions")
    states = [state for duel in duels for state in duel.game.states if state.phase == "main"]
    check_wins("Arena", random.sample(states, min(len(states), SAMPLED_POSITIONS)))
    check_wins("Crowded", [crowded(random) for _ in range(CROWDED_POSITIONS)])


def measure_chances(duels: Sequence[Duel]) -> None:
    print(calibration(duel.game for duel in duels))


def measure_chances_between_equals() -> None:
    for name, bot in (("captains", captain), ("generals", general)):
        duels = arena.duel(RULES, bot, bot, EQUALS_GAMES, f"measure {name}")
        print(f"\nBetween {name}, the first player scores {arena.score([(game, 0) for game, _ in duels])}.")
        print(calibration(game for game, _ in duels), flush=True)


def calibration(games: Iterable[arena.Game]) -> str:
    """Both seats' chances as each turn begins, which is where a review shows them."""
    forecasts = []
    for game in games:
        for state in game.states:
            if state.phase == "main":
                given = chances(RULES, RULES.view(state, EVERYTHING))
                forecasts += [(given[seat], game.share(seat)) for seat in (0, 1)]
    return arena.calibration(forecasts)


def check_wins(name: str, positions: Sequence[Position]) -> None:
    wins = missed = unsettled = 0
    slowest = 0.0
    for position in positions:
        seat, began = position.active, time.process_time()
        decision = general(Sight(RULES, seat, RULES.view(position, Viewer(seat))), Random(0))
        slowest = max(slowest, time.process_time() - began)
        won = RULES.play(position, seat, decision, Table(2, Dice("wins"))).state.winner == seat
        # A win that the rules accept needs no second proof.
        available = won or can_win(position)
        wins += available is True
        missed += available is True and not won
        unsettled += available is None
    print(
        f"{name} positions: {len(positions):,}, with a win: {wins}, missed: {missed}, "
        f"too large to exhaust: {unsettled}, slowest decision: {slowest * 1000:.0f} ms",
        flush=True,
    )


OWN_GAMES = {"levels": measure_levels, "equals": measure_chances_between_equals}
PARTS = {
    "strength": measure_strength,
    "wins": measure_wins,
    "chances": measure_chances,
    "verdicts": measure_verdicts,
    "blunders": measure_blunders,
    "reasons": measure_reasons,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join([*OWN_GAMES, *PARTS])}")
    parser.add_argument("--duels", type=int, default=1000)
    parser.add_argument(
        "--seeds", default="held out", help="a name for the deals; tune on another than the default"
    )
    parser.add_argument(
        "--keep", type=Path, help="a file to store the duels in, or to read them from if it exists"
    )
    arguments = parser.parse_args()
    parts = arguments.parts or [*OWN_GAMES, *PARTS]
    if unknown := set(parts) - {*OWN_GAMES, *PARTS}:
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    for part in parts:
        if part in OWN_GAMES:
            OWN_GAMES[part]()
    if measures := [PARTS[part] for part in parts if part in PARTS]:
        played = duels_against_released(arguments.duels, arguments.seeds, arguments.keep)
        for measure in measures:
            print(flush=True)
            measure(played)
