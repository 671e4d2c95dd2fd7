"""The plans that come to mind first. They say what is obvious, and how hard a puzzle is."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product

from games.rules.outpost.battle import Orders, spread
from games.rules.outpost.rewards import REWARDS
from puzzles.setters.base import YOU
from puzzles.setters.outpost.solver import Round


def obvious(round_: Round) -> list[Orders]:
    """Outbidding the rival by one for as long as the army lasts, and the plans that need no thought."""
    army, count = round_.armies[YOU], len(round_.regions)
    richest_first = sorted(
        range(count), key=lambda at: -REWARDS[round_.regions[at]].applied_to(army // count)
    )
    cheapest_first = sorted(range(count), key=lambda at: round_.rival_orders[at])
    outbidding = [_outbid(round_, order) for order in (richest_first, cheapest_first, range(count))]
    multiplying = [at for at in range(count) if REWARDS[round_.regions[at]].times > 1]
    nobody = spread(0, count)
    return [
        *outbidding,
        *(_with_the_rest(plan, at, army) for plan in outbidding for at in multiplying if plan[at]),
        *(_with_the_rest(nobody, at, army) for at in range(count)),
        spread(army, count),
        nobody,
    ]


def guess(round_: Round, is_right: Callable[[Orders], bool]) -> tuple[int, list[Orders]]:
    """Tries the simplest family of plans in a random order, then the next.

    Gives the average number of guesses, and the right plans of the first family that has any.
    """
    tried: set[Orders] = set()
    for family in _families(round_):
        fresh = family - tried
        if right := list(filter(is_right, fresh)):
            return len(tried) + round((len(fresh) + 1) / (len(right) + 1)), right
        tried |= fresh
    return len(tried) + 1, []


def _families(round_: Round) -> Iterator[set[Orders]]:
    """First each region is outbid by one or left alone. Then the rest may join one of those that are won.

    Last, a region may also be tied, and the rest may go anywhere, even to their deaths.
    """
    army, places = round_.armies[YOU], range(len(round_.regions))

    def affordable(choices: Iterable[Iterable[int]]) -> set[Orders]:
        return {plan for plan in product(*choices) if sum(plan) <= army}

    picks = affordable((0, theirs + 1) for theirs in round_.rival_orders)
    yield picks
    yield {_with_the_rest(plan, at, army) for plan in picks for at in places if plan[at]}
    with_ties = affordable((0, theirs, theirs + 1) for theirs in round_.rival_orders)
    yield with_ties | {_with_the_rest(plan, at, army) for plan in with_ties for at in places}


def _outbid(round_: Round, order: Iterable[int]) -> Orders:
    plan = [0] * len(round_.regions)
    for at in order:
        if sum(plan) + round_.rival_orders[at] < round_.armies[YOU]:
            plan[at] = round_.rival_orders[at] + 1
    return tuple(plan)


def _with_the_rest(plan: Orders, at: int, army: int) -> Orders:
    return (*plan[:at], plan[at] + army - sum(plan), *plan[at + 1 :])
