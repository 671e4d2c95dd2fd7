"""The course of a match of Outpost."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Annotated, Any

from pydantic import Field, StrictInt

from core.refusals import Illegal
from core.sentences import plural_sentence, sentence
from games.rules.base import (
    ENDINGS_BY_LEAVING,
    Leaving,
    Preview,
    Result,
    Rules,
    Step,
    Table,
    Viewer,
    cannot_resume,
    in_english,
)
from games.rules.codec import Codec
from games.rules.outpost.battle import MAX_ARMY, Orders, check_orders, fight, spread
from games.rules.outpost.rewards import WEIGHTS, RewardId
from games.rules.outpost.values import (
    Allocate,
    Ending,
    Event,
    Fought,
    LockedIn,
    Opened,
    Options,
    State,
    View,
    allocate,
)

EXTRA_REGIONS = 2


@dataclass(frozen=True, slots=True)
class Question:
    armies: Annotated[
        tuple[Annotated[StrictInt, Field(ge=0, le=MAX_ARMY)], ...], Field(min_length=2, max_length=8)
    ]
    regions: Annotated[tuple[RewardId, ...], Field(min_length=1)]
    orders: tuple[tuple[StrictInt, ...], ...]


QUESTIONS: Codec[Question] = Codec(Question, "")


class Outpost(Rules[Options, State, Allocate, Event, View]):
    game = "outpost"
    name = "Outpost"
    round_name = "round"
    seat_counts = range(2, 9)
    ending_sentences = ENDINGS_BY_LEAVING | {
        "last_standing": sentence("Only one army was left."),
        "round_limit": sentence("The last round was fought, and the largest army wins."),
        "only_bots_left": sentence("Only bots were left, so the largest army wins."),
    }
    endings = in_english(ending_sentences)

    options = Codec(Options, "options")
    states = Codec(State, "state")
    actions = Codec(tuple[Allocate, ...], "actions")
    events = Codec(tuple[Event, ...], "events")
    views = Codec(View, "view")

    def start(self, options: Options, table: Table) -> Step[State, Event]:
        armies = (options.soldiers,) * table.seats
        return self._open_round(State(options, round=0, armies=armies, regions=(), orders=()), table)

    def resume(self, state: State, table: Table) -> Step[State, Event]:
        """Orders already given are taken back, as the player may have seen them."""
        still_in = self.still_in(state)
        is_sound = (
            sorted([*still_in, *chain.from_iterable(state.out)]) == list(range(table.seats))
            and len(state.armies) == table.seats
            and all(0 <= army <= MAX_ARMY for army in state.armies)
            and len(still_in) > 1
            and 0 < len(state.regions) <= table.seats + EXTRA_REGIONS
            and 0 < state.round <= (state.options.round_limit or MAX_ARMY)
        )
        if state.ending or not is_sound:
            raise cannot_resume()
        return Step(replace(state, orders=(None,) * table.seats), (Opened(state.round, state.regions),))

    def play(self, state: State, seat: int, actions: Sequence[Allocate], table: Table) -> Step[State, Event]:
        if not actions:
            raise Illegal("A move needs an allocation.", code="incomplete_move")
        orders = _orders(state, seat, actions)
        home = state.armies[seat] - sum(orders)
        if state.options.all_in and home:
            raise Illegal(
                plural_sentence(
                    "Every soldier must be sent in this match, and %(count)s would stay at home.",
                    "Every soldier must be sent in this match, and %(count)s would stay at home.",
                    count=home,
                ),
                code="not_all_in",
            )
        step = self._fight_if_ready(replace(state, orders=_with_orders(state.orders, seat, orders)), table)
        return Step(step.state, (LockedIn(seat, orders), *step.events))

    def leave(self, state: State, seats: Sequence[int], how: Leaving, table: Table) -> Step[State, Event]:
        state = replace(
            state,
            armies=tuple(0 if seat in seats else army for seat, army in enumerate(state.armies)),
            orders=tuple(None if seat in seats else orders for seat, orders in enumerate(state.orders)),
            out=state.out + _by_army(seats, state.armies),
        )
        if ending := self._early_ending(state, table, if_alone=how):
            return Step(replace(state, ending=ending))
        return self._fight_if_ready(state, table)

    def preview(self, state: State, seat: int, draft: Sequence[Allocate]) -> Preview[View, Event]:
        view = self.view(state, Viewer(seat))
        orders = _orders(state, seat, draft) if draft else None
        return Preview(replace(view, orders=_with_orders(view.orders, seat, orders)))

    def complete(self, state: State, seat: int, draft: Sequence[Allocate]) -> tuple[Allocate, ...]:
        orders = _orders(state, seat, draft)
        if state.options.all_in:
            rest = spread(state.armies[seat] - sum(orders), len(orders))
            orders = tuple(map(sum, zip(orders, rest, strict=True)))
        return (allocate(orders),)

    def is_empty(self, draft: Sequence[Allocate]) -> bool:
        return not any(any(action.soldiers) for action in draft)

    def round(self, state: State) -> int:
        return state.round

    def waiting(self, state: State) -> list[int]:
        return [] if state.ending else [seat for seat in self.still_in(state) if state.orders[seat] is None]

    def still_in(self, state: State) -> list[int]:
        return [seat for seat, army in enumerate(state.armies) if army]

    def scores(self, state: State) -> tuple[int, ...]:
        return state.armies

    def result(self, state: State) -> Result | None:
        if not state.ending:
            return None
        places: dict[int, int] = {}
        for group in reversed(state.out + _by_army(self.still_in(state), state.armies)):
            places |= dict.fromkeys(group, len(places) + 1)
        return Result(tuple(places[seat] for seat in sorted(places)), state.ending)

    def standing(self, state: State) -> tuple[int, ...]:
        """By armies. Those who are out come below, in the order in which they fell."""
        fallen = {seat: order - len(state.out) for order, group in enumerate(state.out) for seat in group}
        return tuple(fallen.get(seat, army) for seat, army in enumerate(state.armies))

    def was_cut_short(self, view: View, result: Result) -> bool:
        if result.reason != "only_bots_left":
            return super().was_cut_short(view, result)
        # The last person either left, which takes back their orders, or fell in a battle and still has them.
        return not any(locked and not army for locked, army in zip(view.locked, view.armies, strict=True))

    def rounds_to_allow(self, options: Options) -> int:
        return options.round_limit or super().rounds_to_allow(options)

    def is_endless(self, options: Options) -> bool:
        return options.round_limit is None

    def habits(self, event: Event) -> Iterator[tuple[int, str, int]]:
        """In thousandths of the army, so that a late round of millions does not drown the others."""
        if not isinstance(event, Fought):
            return
        for seat, tally in enumerate(event.tallies):
            if tally.before:
                yield seat, "rounds", 1
                yield seat, "home", 1000 * tally.home // tally.before
                for battle in event.battles:
                    yield seat, f"offered {battle.reward}", 1
                    yield seat, f"sent to {battle.reward}", 1000 * battle.forces[seat] // tally.before

    def view(self, state: State, viewer: Viewer) -> View:
        return View(
            round=state.round,
            round_limit=state.options.round_limit,
            all_in=state.options.all_in,
            armies=state.armies,
            regions=state.regions,
            locked=tuple(orders is not None for orders in state.orders),
            orders=tuple(orders if viewer.sees(seat) else None for seat, orders in enumerate(state.orders)),
        )

    def view_event(self, event: Event, viewer: Viewer) -> Event:
        if isinstance(event, LockedIn) and not viewer.sees(event.seat):
            return LockedIn(event.seat, soldiers=None)
        return event

    def referee(self, question: dict[str, Any]) -> dict[str, Any]:
        asked = QUESTIONS.load(question)
        if len(asked.orders) != len(asked.armies):
            raise Illegal(
                "There are %(armies)s armies but orders for %(orders)s.",
                code="malformed",
                armies=len(asked.armies),
                orders=str(len(asked.orders)),
            )
        for army, orders in zip(asked.armies, asked.orders, strict=True):
            check_orders(orders, army=army, regions=len(asked.regions))
        battles, tallies = fight(asked.armies, asked.regions, asked.orders)
        return {
            "armies": [tally.after for tally in tallies],
            "losses": [tally.losses for tally in tallies],
            "winners": [battle.winner for battle in battles],
        }

    def _open_round(self, state: State, table: Table) -> Step[State, Event]:
        number = state.round + 1
        draws = table.dice.roll("rewards", number)
        regions = tuple(draws.weighted(WEIGHTS) for _ in range(len(self.still_in(state)) + EXTRA_REGIONS))
        state = replace(state, round=number, regions=regions, orders=(None,) * table.seats)
        return Step(state, (Opened(number, regions),))

    def _fight_if_ready(self, state: State, table: Table) -> Step[State, Event]:
        if self.waiting(state):
            return Step(state)
        nobody = (0,) * len(state.regions)
        battles, tallies = fight(state.armies, state.regions, [orders or nobody for orders in state.orders])
        fought = Fought(state.round, battles, tallies)
        fallen = [seat for seat in self.still_in(state) if not tallies[seat].after]
        state = replace(
            state,
            armies=tuple(tally.after for tally in tallies),
            out=state.out + _by_army(fallen, state.armies),
        )
        ending = self._early_ending(state, table, if_alone="last_standing")
        if ending or state.round == state.options.round_limit:
            return Step(replace(state, ending=ending or "round_limit"), (fought,))
        step = self._open_round(state, table)
        return Step(step.state, (fought, *step.events))

    def _early_ending(self, state: State, table: Table, *, if_alone: Ending) -> Ending | None:
        still_in = self.still_in(state)
        if len(still_in) == 1:
            return if_alone
        if self.is_endless(state.options) and table.bots.issuperset(still_in):
            return "only_bots_left"
        return None


def _orders(state: State, seat: int, actions: Sequence[Allocate]) -> Orders:
    if len(actions) > 1:
        raise Illegal(
            "A round takes one allocation, not %(given)s.", code="too_many_actions", given=str(len(actions))
        )
    orders = actions[0].soldiers if actions else (0,) * len(state.regions)
    check_orders(orders, army=state.armies[seat], regions=len(state.regions))
    return orders


def _with_orders(
    orders: tuple[Orders | None, ...], seat: int, given: Orders | None
) -> tuple[Orders | None, ...]:
    return (*orders[:seat], given, *orders[seat + 1 :])


def _by_army(seats: Iterable[int], armies: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    """Seats in groups of equal armies, smallest first."""
    groups: dict[int, tuple[int, ...]] = {}
    for seat in sorted(seats):
        groups[armies[seat]] = (*groups.get(armies[seat], ()), seat)
    return tuple(groups[army] for army in sorted(groups))
