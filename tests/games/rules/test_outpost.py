import pytest

from core.refusals import Illegal
from games.rules import rules_for
from games.rules.base import Result, Table
from games.rules.dice import Dice
from games.rules.outpost.battle import MAX_ARMY, fight
from games.rules.outpost.values import Options, State, allocate

pytestmark = pytest.mark.once
RULES = rules_for("outpost")


def armies_after(regions, *orders, armies=None):
    return [tally.after for tally in fight(armies or [100] * len(orders), regions, orders)[1]]


class Game:
    def __init__(self, *armies, number=1, bots=(), **options):
        self.table = Table(len(armies), Dice("test"), frozenset(bots))
        self.state = State(
            Options(**options), number, armies, ("plus20",) * (len(armies) + 2), (None,) * len(armies)
        )

    def send(self, seat, *soldiers):
        orders = (*soldiers, *[0] * (len(self.state.regions) - len(soldiers)))
        self.state = RULES.play(self.state, seat, [allocate(orders)], self.table).state

    def resign(self, *seats):
        self.state = RULES.leave(self.state, seats, "resignation", self.table).state

    @property
    def result(self):
        return RULES.result(self.state)


@pytest.mark.parametrize(
    ("reward", "back"),
    [("plus20", 31), ("plus50", 61), ("times1_5", 16), ("times0_8_plus20", 28), ("refund", 11 + 15)],
)
def test_the_winner_loses_the_second_force_and_its_survivors_get_the_reward(reward, back):
    assert armies_after([reward], (41,), (30,), (25,)) == [59 + back, 70, 75]


def test_a_tie_at_the_top_spares_everyone_there():
    assert armies_after(["plus50"], (20,), (20,), (5,)) == [100, 100, 100]


def test_the_shrinking_reward_can_hurt_and_is_not_refunded():
    assert armies_after(["times0_8_plus20", "refund"], (400, 1), (0, 0), armies=[500, 100]) == [440, 100]


@pytest.mark.parametrize(("refunds", "army"), [(1, 74), (2, 100), (3, 100)])
def test_two_refunds_return_all_losses_and_a_third_adds_nothing(refunds, army):
    assert (
        armies_after(["plus20", *["refund"] * refunds], (51, *[1] * refunds), (60, *[0] * refunds))[0] == army
    )


def test_an_army_stops_at_a_billion():
    assert armies_after(["times1_5"], (MAX_ARMY,), (0,), armies=[MAX_ARMY, 1]) == [MAX_ARMY, 1]


def test_a_round_has_two_more_regions_than_commanders_still_in():
    game = Game(50, 10, 50)
    for seat, soldiers in enumerate((30, 10, 0)):
        game.send(seat, soldiers)
    assert (game.state.round, len(game.state.regions), RULES.waiting(game.state)) == (2, 4, [0, 2])


def test_those_who_fall_together_are_placed_by_their_armies_before():
    game = Game(10, 90, 30, 30)
    for seat, army in enumerate(game.state.armies):
        game.send(seat, army)
    assert game.result == Result((4, 1, 2, 2), "last_standing")


def test_the_round_limit_places_by_size_and_equal_armies_share():
    game = Game(40, 70, 70, number=3, round_limit=3)
    for seat in range(3):
        game.send(seat)
    assert game.result == Result((3, 1, 1), "round_limit")


def test_who_resigns_is_below_everyone_still_in():
    game = Game(500, 20, 30)
    game.resign(0)
    game.resign(1)
    assert game.result == Result((3, 2, 1), "resignation")


def test_those_who_leave_at_one_moment_are_not_placed_by_seat():
    game = Game(50, 50, 60, 10)
    game.resign(0, 1, 2)
    assert game.result.places == (3, 3, 2, 1)


def test_resigning_voids_the_orders_and_the_round_keeps_its_regions():
    game = Game(100, 100, 100)
    game.send(0, 90)
    game.send(1, 10)
    game.resign(0)
    assert len(game.state.regions) == 5
    game.send(2)
    assert game.state.armies == (0, 120, 100)


def test_the_round_is_fought_when_the_last_one_waited_for_resigns():
    game = Game(100, 100, 100)
    game.send(0, 1)
    game.send(1)
    game.resign(2)
    assert (game.state.round, game.state.armies) == (2, (120, 100, 0))


@pytest.mark.parametrize(("limit", "result"), [(None, Result((3, 2, 1), "only_bots_left")), (12, None)])
def test_an_endless_match_is_scored_once_only_bots_are_left(limit, result):
    game = Game(100, 50, 60, bots=(1, 2), round_limit=limit)
    game.resign(0)
    assert game.result == result


def test_all_in_refuses_soldiers_at_home():
    with pytest.raises(Illegal, match="1 would stay at home"):
        Game(100, 100, all_in=True).send(0, 99)


@pytest.mark.parametrize(
    ("all_in", "draft", "played"),
    [
        (False, None, (0, 0, 0, 0)),
        (False, (0, 0, 4, 0), (0, 0, 4, 0)),
        (True, None, (3, 3, 2, 2)),
        (True, (0, 0, 4, 0), (2, 2, 5, 1)),
    ],
)
def test_a_time_out_plays_the_draft_and_keeps_or_spreads_the_rest(all_in, draft, played):
    state = Game(10, 10, all_in=all_in).state
    assert RULES.complete(state, 0, [allocate(draft)] if draft else []) == (allocate(played),)
