"""Measures Outpost 18's bots and chances: `python -m benchmarks.arena_outpost18`.

With `fit`, it fits the weights in games/bots/outpost18/weights.json instead, on other seeds.
"""

import argparse
import json
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np
from numpy.typing import ArrayLike, NDArray

from benchmarks import arena
from games.bots.base import Bot, Sight
from games.bots.outpost18.captain import captain, rule_of_thumb
from games.bots.outpost18.deals import imagine
from games.bots.outpost18.features import features
from games.bots.outpost18.general import general
from games.bots.outpost18.odds import WEIGHTS_FILE, chances, outlook, weigh
from games.bots.outpost18.recruit import recruit
from games.bots.outpost18.search import Score, best_plans
from games.rules.base import EVERYTHING, Table, Viewer
from games.rules.dice import Dice
from games.rules.outpost18 import turn
from games.rules.outpost18.actions import Action, EndTurn
from games.rules.outpost18.cards import CARDS
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Player, Position, Ship, View

RULES = Outpost18(version=1, cards=CARDS)

SAMPLED_POSITIONS = 2000
CROWDED_POSITIONS = 150
# The exhaustive search gives up beyond this many positions.
PATIENCE = 5000

FITTING_GAMES = (200, 400, 700)
EXPLORATION = 0.1
# How much of a position's target comes from the result rather than from the next position: TD(lambda).
HINDSIGHT = 0.7
RIDGE = 3.0


def random_play(sight: Sight[Outpost18, View], random: Random) -> list[Action]:
    position, actions = imagine(CARDS, sight.view, random), []
    while True:
        actions.append(action := random.choice(list(turn.legal(CARDS, position))))
        if isinstance(action, EndTurn):
            return actions
        position, _ = turn.act(CARDS, position, action)
        if position.phase != "main":
            return actions


def measure(games: int) -> None:
    print("| Pairing | Score (95% interval) | Mean turns | Longest |\n|---|---|---|---|")
    played, thinking = {}, list[float]()

    def timed_general(sight: Sight[Outpost18, View], random: Random) -> Sequence[Action]:
        began = time.process_time()
        decision = general(sight, random)
        thinking.append(time.process_time() - began)
        return decision

    pairings: dict[str, tuple[Bot, Bot]] = {
        "recruit against recruit": (recruit, recruit),
        "recruit against random play": (recruit, random_play),
        "captain against recruit": (captain, recruit),
        "general against captain": (timed_general, captain),
        "general against random play": (timed_general, random_play),
    }
    for name, (bot, rival) in pairings.items():
        duels = arena.duel(RULES, bot, rival, games, f"measure {name}")
        played[name] = [game for game, _ in duels]
        turns = [game.states[-1].turn for game in played[name]]
        print(f"| {name} | {arena.score(duels)} | {statistics.fmean(turns):.0f} | {max(turns)} |", flush=True)
    print(
        f"\nThe general's {len(thinking):,} decisions: mean {statistics.fmean(thinking) * 1000:.0f} ms, slowest {max(thinking) * 1000:.0f} ms"
    )

    random = Random("measure positions")
    states = [
        state for some in played.values() for game in some for state in game.states if state.phase == "main"
    ]
    check_wins("Arena", random.sample(states, min(len(states), SAMPLED_POSITIONS)))
    check_wins("Crowded", [crowded(random) for _ in range(CROWDED_POSITIONS)])

    forecasts = []
    for game in played["general against captain"] + played["captain against recruit"]:
        for state in game.states[::3]:
            given = chances(RULES, RULES.view(state, EVERYTHING))
            forecasts += [(given[seat], game.share(seat)) for seat in (0, 1)]
    print(f"\n{arena.calibration(forecasts)}")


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


def can_win(position: Position) -> bool | None:
    """Tries every order of legal actions, sharing nothing with the bots. None if it runs out of patience."""
    seen, waiting = set(), [position]
    while waiting:
        position = waiting.pop()
        for action in turn.legal(CARDS, position):
            if isinstance(action, EndTurn):
                continue
            after, _ = turn.act(CARDS, position, action)
            if after.phase == "over":
                return True
            piles = [frozenset(pile) for p in after.players for pile in (p.hand, p.upgrades, p.fleet)]
            if (key := (after.plays, after.damage, after.bonus, *piles)) not in seen:
                seen.add(key)
                waiting.append(after)
        if len(seen) > PATIENCE:
            return None
    return False


def crowded(random: Random) -> Position:
    """Nearly every card in play, with a large fleet facing a large station."""
    deck = random.sample(list(CARDS), len(CARDS))

    def take(least: int, most: int) -> tuple[str, ...]:
        return tuple(deck.pop() for _ in range(min(len(deck), random.randint(least, most))))

    me = Player(take(3, 3), take(0, 2), tuple(Ship(card, ready=True) for card in take(3, 5)))
    rival = Player(take(1, 2), take(3, 6), tuple(Ship(card, ready=False) for card in take(1, 3)))
    opening = RULES.start(RULES.options.load({}), Table(2, Dice("crowded"))).state
    return replace(opening, turn=21, deck=tuple(deck), players=(me, rival))


def fit() -> None:
    """Self-play from the captain's rule of thumb, each generation by the weights of the one before."""
    score: Score = rule_of_thumb
    stops: list[tuple[NDArray[np.float64], float]] = []
    for generation, count in enumerate(FITTING_GAMES):
        games = []
        for number in range(count):
            game, rows = self_play(score, f"fit {generation} {number}")
            games.append(game)
            stops.append((np.array(rows), game.share(0)))
        standing = fit_standing(stops)
        score = scoring(standing)
    turns = [(state, game) for game in games for state in game.states[::3] if state.phase == "main"]
    cases = [
        (row, game.share(state.active)) for state, game in turns if (row := outlook(RULES, state, score))
    ]
    weights = {"standing": standing, "outlook": logistic(*zip(*cases, strict=True))}
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")


def scoring(weights: Sequence[float]) -> Score:
    return lambda rules, position: weigh(weights, features(rules, position))


def self_play(score: Score, seed: str) -> tuple[arena.Game, list[list[float]]]:
    """A game, and the features of the position in which each of its turns stopped."""
    rows = []

    def learner(sight: Sight[Outpost18, View], random: Random) -> Sequence[Action]:
        plans = best_plans(RULES, imagine(CARDS, sight.view, random), score, width=3, budget=150)
        _, plan = random.choice(plans[:8]) if random.random() < EXPLORATION else plans[0]
        if plan.after.phase == "main":
            rows.append(features(RULES, plan.after))
        return plan.decision

    return arena.play(RULES, [learner, learner], seed), rows


def fit_standing(games: Sequence[tuple[NDArray[np.float64], float]]) -> list[float]:
    """Takes each game's rows of features, with the first player's share of the win."""
    inputs = np.concatenate([rows for rows, _ in games])
    weights = [0.0] * inputs.shape[1]
    for _ in range(8):
        wanted = [
            target for rows, share in games for target in reversed([*targets(sigmoid(rows @ weights), share)])
        ]
        weights = logistic(inputs, wanted)
    return weights


def targets(estimates: NDArray[np.float64], first_share: float) -> Iterator[float]:
    """What each turn's estimate should have been, from the last turn back. The players alternate."""
    target = first_share if len(estimates) % 2 else 1 - first_share
    for estimate in estimates[::-1]:
        yield target
        target = 1 - (HINDSIGHT * target + (1 - HINDSIGHT) * estimate)


def logistic(inputs: ArrayLike, wanted: ArrayLike) -> list[float]:
    """Ridge logistic regression, by Newton's method."""
    x, y = np.asarray(inputs, dtype=float), np.asarray(wanted, dtype=float)
    weights = np.zeros(x.shape[1])
    for _ in range(8):
        given = sigmoid(x @ weights)
        curvature = (x.T * given * (1 - given)) @ x + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, x.T @ (y - given) - RIDGE * weights)
    return [round(float(weight), 3) for weight in weights]


def sigmoid(log_odds: NDArray[np.float64]) -> NDArray[np.float64]:
    return 1 / (1 + np.exp(-log_odds))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", nargs="?", choices=["measure", "fit"], default="measure")
    parser.add_argument("--games", type=int, default=arena.GAMES, help="games in each measured pairing")
    arguments = parser.parse_args()
    if arguments.task == "fit":
        fit()
    else:
        measure(arguments.games)
