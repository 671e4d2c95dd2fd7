"""Version 1.0's chance to win, from two logistic models, kept for the programs that import it.

Today's bots and coach use `network.py`. The code that fitted `weights.json` is in that version's benchmarks.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import replace
from operator import mul
from pathlib import Path

from games.bots.outpost18.estimates import ALL_BUT_CERTAIN
from games.bots.outpost18.estimates import chances as chances
from games.bots.outpost18.features import features
from games.bots.outpost18.finish import winning_plan
from games.bots.outpost18.search import Score, best_plans
from games.rules.base import Table
from games.rules.dice import Dice
from games.rules.outpost18.actions import Action
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Position

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, list[float]] = json.loads(WEIGHTS_FILE.read_text())

# These searches run for every plan in every deal, so they are small.
REPLY_WIDTH = 2
REPLY_BUDGET = 60


def weigh(weights: Sequence[float], values: Sequence[float]) -> float:
    return float(sum(map(mul, weights, values)))


def standing(rules: Outpost18, position: Position) -> float:
    """The active player's log-odds if they stop here, blind to the rival's hand."""
    return weigh(WEIGHTS["standing"], features(rules, position))


def chance_after(rules: Outpost18, deal: Position, decision: Sequence[Action]) -> float:
    """The active player's chance once they have made this decision in this deal."""
    table = Table(2, Dice(" ".join(deal.deck)))
    return _chance(rules, rules.play(deal, deal.active, decision, table).state, deal.active, table)


def outlook(rules: Outpost18, position: Position, score: Score = standing) -> tuple[float, ...] | None:
    """The inputs of the second model at the start of a turn, or None if the active player can win."""
    if winning_plan(rules, position, REPLY_BUDGET):
        return None
    best, plan = best_plans(rules, position, score, width=REPLY_WIDTH, budget=REPLY_BUDGET)[0]
    if plan.after.phase == "over":
        return None
    return 1, best, score(rules, replace(position, active=1 - position.active))


def _chance(rules: Outpost18, position: Position, seat: int, table: Table) -> float:
    if position.phase == "discard":
        _, plan = best_plans(rules, position, standing, width=REPLY_WIDTH, budget=REPLY_BUDGET)[0]
        position = rules.play(position, position.active, plan.decision, table).state
    if position.phase == "over":
        return 0.5 if position.winner is None else float(position.winner == seat)
    chance = ALL_BUT_CERTAIN
    if inputs := outlook(rules, position):
        odds = math.exp(weigh(WEIGHTS["outlook"], inputs))
        # Squeezed, not cut off, so that a better position never looks the same as a worse one.
        chance = 0.5 + (2 * ALL_BUT_CERTAIN - 1) * (odds / (1 + odds) - 0.5)
    return chance if seat == position.active else 1 - chance
