"""How version 1.0's general chose its plan, by the linear models of `odds.py`.

No bot of today's uses this. It is here for programs that import these names from `general.py`.
"""

from collections.abc import Hashable, Sequence
from statistics import fmean

from games.bots.outpost18.finish import winning_plan
from games.bots.outpost18.odds import chance_after, standing
from games.bots.outpost18.search import Plan, best_plans, outcome
from games.rules.outpost18.actions import Action
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Position

DEALS = 3
SHORTLIST = 3
# A plan this far behind the best at first sight, in log-odds, is not worth a closer look.
HOPELESS = 0.4


def choose(rules: Outpost18, deals: Sequence[Position], most: int) -> Plan:
    if win := winning_plan(rules, deals[0]):
        return win
    plans = _shortlist(rules, deals[0])[:most]
    if len(plans) == 1:
        return plans[0]
    return max(plans, key=lambda plan: mean_chance(rules, deals, plan.decision))


def mean_chance(rules: Outpost18, deals: Sequence[Position], decision: Sequence[Action]) -> float:
    return fmean(chance_after(rules, position, decision) for position in deals)


def _shortlist(rules: Outpost18, position: Position) -> list[Plan]:
    scored = best_plans(rules, position, standing, width=8, budget=500)
    plans: dict[Hashable, Plan] = {}
    for score, plan in scored:
        if score >= scored[0][0] - HOPELESS:
            plans.setdefault(outcome(plan), plan)
    return list(plans.values())
