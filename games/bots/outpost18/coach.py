"""The coach's judgement of one decision, by what its seat could know."""

from collections.abc import Sequence
from random import Random

from games.bots.base import Assessment, Reason, Sight
from games.bots.outpost18.deals import deal
from games.bots.outpost18.general import choose, mean_chance
from games.bots.outpost18.reasons import find_reasons
from games.bots.outpost18.search import Plan, outcome
from games.bots.outpost18.wording import in_english
from games.rules.outpost18.actions import Action
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import View

DEALS = 12
SHORTLIST = 5
NOTHING_BETTER = in_english([Reason("nothing_better")])


def assess(sight: Sight[Outpost18, View], played: Sequence[Action], random: Random) -> Assessment | None:
    if len(sight.view.legal) < 2:
        return None
    rules = sight.rules
    better = choose(rules, deal(sight, random, DEALS), SHORTLIST)
    # The deals that chose the best plan would flatter it, so both plans are judged in fresh ones.
    deals = deal(sight, random, DEALS)
    actual, better = (_follow(rules, Plan((), deals[0]), steps) for steps in (played, better.steps))
    chance = mean_chance(rules, deals, played)
    same = outcome(actual) == outcome(better) and actual.after.phase == better.after.phase
    best = chance if same else mean_chance(rules, deals, better.decision)
    if best <= chance:
        return Assessment(chance, chance, tuple(played), NOTHING_BETTER, [Reason("nothing_better")])
    reasons = find_reasons(rules, actual, better)
    return Assessment(chance, best, better.decision, in_english(reasons), reasons, "mistake")


def _follow(rules: Outpost18, plan: Plan, actions: Sequence[Action]) -> Plan:
    for action in actions:
        plan = plan.then(rules, action)
    return plan
