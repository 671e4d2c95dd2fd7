"""The coach's judgement of one decision, by what its seat could know."""

from collections.abc import Sequence
from random import Random

from games.bots.base import Assessment, Reason, Sight, Verdict
from games.bots.outpost18.captain import captain
from games.bots.outpost18.comparison import Comparison, Trial
from games.bots.outpost18.estimates import as_shown
from games.bots.outpost18.planner import Heat, Planner
from games.bots.outpost18.reasons import why_better, why_good
from games.bots.outpost18.recruit import recruit
from games.bots.outpost18.search import Plan, outcome
from games.bots.outpost18.wording import in_english
from games.rules.outpost18.actions import Action
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import View

DEALS = 12
SHORTLIST = 5
HEATS = (Heat(plans=12, deals=DEALS), Heat(plans=SHORTLIST, deals=24))
# The deals that chose the best plan would flatter it, so the verdict comes from this many fresh ones.
FRESH_DEALS = 72
# The network errs too, so a smaller gap is no mistake. Its errors shrink as the result becomes certain.
MARGIN_WHEN_EVEN = 0.06
LEAST_MARGIN = 0.01
# Losing at once is a mistake even in a hopeless duel, if another plan holds out in this share of the deals.
HOLDS_OUT = 0.5
# A good decision gains at least this much over an ordinary one.
PRAISEWORTHY = 0.25
# This released name stays for other programs. The coach itself gives the reason's code.
NOTHING_BETTER = in_english([Reason("nothing_better")])


def assess(sight: Sight[Outpost18, View], played: Sequence[Action], random: Random) -> Assessment | None:
    if len(sight.view.legal) < 2:
        return None
    planner = Planner.of(sight, random)
    plan = planner.follow(played)
    if _wins(plan):
        return _assess_win(planner, played, obvious=planner.follow(recruit(sight, random)))
    best = planner.best_plan(HEATS)
    if _wins(best):
        [actual] = _try(planner, plan)
        return _mistake(as_shown(actual.chance), best, 1.0, [Reason("wins_now")])

    ordinary = [planner.follow(bot(sight, random)) for bot in (captain, recruit)]
    actual, better, *others = _try(planner, plan, best, *ordinary)
    loss = Comparison(actual, better)
    if actual.risk == 1 and 1 - better.risk >= HOLDS_OUT:
        return _mistake(0.0, best, as_shown(better.chance), why_better(planner, loss))
    chance = as_shown(actual.chance)
    if loss.gap > max(loss.noise, _margin(loss)):
        return _mistake(chance, best, as_shown(better.chance), why_better(planner, loss))
    gain = Comparison(max(others, key=lambda trial: trial.chance), actual)
    if gain.gap > max(gain.noise, PRAISEWORTHY):
        edge = chance - as_shown(gain.worse.chance)
        return _no_mistake(played, chance, why_good(planner, gain), "good", edge)
    return _no_mistake(played, chance, [Reason("close_enough" if loss.gap > 0 else "nothing_better")])


def _assess_win(planner: Planner, played: Sequence[Action], obvious: Plan) -> Assessment:
    if not _wins(obvious):
        edge = 1 - as_shown(_try(planner, obvious)[0].chance)
        if edge > PRAISEWORTHY:
            return _no_mistake(played, 1.0, [Reason("found_win")], "good", edge)
    return _no_mistake(played, 1.0, [Reason("wins_now")])


def _try(planner: Planner, *plans: Plan) -> list[Trial]:
    """Plans that leave the same behind are tried only once."""
    different = {outcome(plan): plan for plan in plans}
    stops = planner.stops_of(*different.values())
    chances = dict(zip(different, planner.futures(stops, FRESH_DEALS).chances, strict=True))
    return [Trial(plan, chances[outcome(plan)]) for plan in plans]


def _margin(loss: Comparison) -> float:
    middle = loss.worse.chance + loss.gap / 2
    return max(LEAST_MARGIN, MARGIN_WHEN_EVEN * 4 * middle * (1 - middle))


def _wins(plan: Plan) -> bool:
    return plan.after.phase == "over"


def _mistake(played: float, better: Plan, best: float, reasons: list[Reason]) -> Assessment:
    return Assessment(played, best, better.decision, in_english(reasons), reasons, "mistake")


def _no_mistake(
    played: Sequence[Action],
    chance: float,
    reasons: list[Reason],
    verdict: Verdict = "sound",
    edge: float = 0,
) -> Assessment:
    return Assessment(chance, chance, tuple(played), in_english(reasons), reasons, verdict, edge)
