from itertools import combinations
from random import Random

import pytest

from core.refusals import Illegal
from games.rules import rules_for
from games.rules.base import Result, Table, Viewer
from games.rules.dice import Dice
from games.rules.outpost18 import turn
from games.rules.outpost18.actions import Attack, Destroy, Discard, EndTurn, Play
from games.rules.outpost18.cards import CARDS
from games.rules.outpost18.game import Options
from games.rules.outpost18.position import Player, Position, Ship
from tests.games.rules.playouts import Outpost18Play, Playout

pytestmark = pytest.mark.once
RULES = rules_for("outpost18")
TABLE = Table(2, Dice("test"))


def side(hand="", upgrades="", fleet=""):
    return Player(
        tuple(hand.split()), tuple(upgrades.split()), tuple(Ship(card, True) for card in fleet.split())
    )


def position(me, rival=None, *, deck="", discard="", number=5, damage=0):
    return Position(
        number,
        0,
        "main",
        None,
        1,
        damage,
        0,
        tuple(discard.split()),
        tuple(deck.split()),
        (me, rival or side()),
    )


def after(state, *actions):
    for action in actions:
        state, _ = turn.act(CARDS, state, action)
    return state


def end_turn(state):
    return RULES.play(state, state.active, [EndTurn()], TABLE).state


def test_the_first_player_is_dealt_two_and_the_second_three():
    state = RULES.start(Options(), TABLE).state
    assert ([len(player.hand) for player in state.players], len(state.deck)) == ([2, 3], 11)


@pytest.mark.parametrize(
    ("ship", "upgrades", "power", "plays"),
    [
        ("battlestar", "epoch falcon", 3, 0),
        ("centurion", "vessel", 2, 1),
        ("centurion", "vessel junkrig", 2, 2),
        ("destroyer", "vessel freighter", 3, 0),
        ("destroyer", "vessel falcon", 5, 0),
        ("dreadnought", "", 1, 0),
        ("epoch", "junkrig", 1, 1),
        ("epoch", "vessel", 3, 1),
        ("falcon", "epoch lotus", 4, 0),
        ("freighter", "jackhammer", 3, 0),
        ("helix", "falcon", 3, 0),
        ("ionblazer", "", 2, 0),
        ("jackhammer", "freighter", 1, 0),
        ("jackhammer", "falcon", 3, 0),
        ("jackhammer", "falcon freighter", 6, 0),
        ("junkrig", "vessel", 3, 1),
        ("lotus", "", 1, 0),
        ("magnet", "", 1, 0),
        ("rockbreaker", "falcon freighter vessel", 4, 1),
        ("sparkwraith", "epoch", 3, 0),
        ("vessel", "helix", 1, 1),
    ],
)
def test_every_ability_whose_threshold_is_met_applies(ship, upgrades, power, plays):
    rival = side(upgrades=" ".join([card for card in CARDS if card != ship and card not in upgrades][:2]))
    state = after(position(side(upgrades=upgrades, fleet=ship), rival), Attack(ship))
    assert (state.damage, state.plays - 1, state.discard) == (power, plays, (ship,))


def test_a_ship_waits_for_its_owners_next_turn_unless_it_has_hyperdrive():
    assert after(position(side("ionblazer")), Play("ionblazer", "ship"), Attack("ionblazer")).damage == 2
    launched = after(position(side("falcon")), Play("falcon", "ship"))
    with pytest.raises(Illegal, match="not ready until your next turn"):
        after(launched, Attack("falcon"))
    assert after(end_turn(end_turn(launched)), Attack("falcon")).damage == 1


def test_a_passive_is_gone_for_later_attackers():
    state = position(side(fleet="magnet falcon"))
    assert after(state, Attack("falcon"), Attack("magnet")).damage == 3
    assert after(state, Attack("magnet"), Attack("falcon")).damage == 2


def test_battlestars_bonus_reaches_later_attackers_only():
    state = position(side(upgrades="epoch falcon", fleet="battlestar centurion"))
    assert after(state, Attack("battlestar"), Attack("centurion")).damage == 6
    assert after(state, Attack("centurion"), Attack("battlestar")).damage == 5


def test_discards_buy_power_or_a_play():
    state = position(side("lotus epoch helix", fleet="dreadnought battlestar"))
    state = after(
        state, Attack("dreadnought", discard=("lotus", "epoch")), Attack("battlestar", discard=("helix",))
    )
    assert (state.damage, state.plays, state.me.hand) == (5, 2, ())


def test_helix_returns_an_upgrade_past_the_defenders():
    state = position(side(upgrades="falcon freighter", fleet="helix"), side(upgrades="lotus epoch"))
    assert after(state, Attack("helix", "epoch")).rival == side("epoch", "lotus")


def test_magnet_returns_a_ship_and_ionblazer_wrecks_one_for_a_card():
    state = position(side("lotus", "centurion epoch", "magnet ionblazer"), side(fleet="falcon helix"))
    state = after(state, Attack("magnet", "falcon"), Attack("ionblazer", "helix", ("lotus",)))
    assert (state.rival, set(state.discard)) == (side("falcon"), {"magnet", "ionblazer", "helix", "lotus"})


@pytest.mark.parametrize(("ship", "ready"), [("falcon", False), ("ionblazer", True)])
def test_a_ship_taken_over_arrives_as_if_just_played(ship, ready):
    state = position(side(upgrades="vessel junkrig", fleet="sparkwraith"), side(fleet=ship))
    assert after(state, Attack("sparkwraith", ship)).me.fleet == (Ship(ship, ready),)


def test_defenders_fall_first_and_go_to_the_attackers_hand():
    state = position(side(), side(upgrades="lotus epoch"), damage=9)
    with pytest.raises(Illegal, match="Defenders fall first: Lotus"):
        after(state, Destroy("core"))
    state = after(state, Destroy("lotus"), Destroy("core"))
    assert (state.me.hand, RULES.result(state)) == (("lotus",), Result((1, 2), "core_destroyed"))


def test_an_empty_deck_is_remade_from_the_discards_and_then_one_draws_fewer():
    state = end_turn(position(side(upgrades="magnet junkrig"), deck="helix", discard="lotus"))
    assert (state.players[0].hand, state.deck, state.discard) == (("helix", "lotus"), (), ())


def test_a_time_out_ends_the_turn_and_discards_the_newest_cards():
    state = position(side("falcon epoch lotus vessel", "magnet"), deck="helix junkrig")
    played = RULES.complete(state, 0, [Play("epoch", "ship")])
    state = RULES.play(state, 0, played, TABLE).state
    assert RULES.complete(state, 0, []) == (Discard(("helix", "junkrig")),)


def test_turn_200_ends_in_a_draw():
    assert RULES.result(end_turn(position(side(), number=199))) is None
    assert RULES.result(end_turn(position(side(), number=200))) == Result((1, 1), "turn_limit")


@pytest.mark.parametrize("guess", ["helix", "junkrig"])
def test_a_discard_sent_with_end_turn_is_refused_alike_whatever_would_be_drawn(guess):
    state = position(side("falcon epoch lotus"), deck="helix junkrig")
    with pytest.raises(Illegal, match="must be the last action"):
        RULES.play(state, 0, [EndTurn(), Discard((guess,))], TABLE)


def test_a_move_must_be_a_whole_turn():
    with pytest.raises(Illegal, match="must end with"):
        RULES.play(position(side("falcon")), 0, [Play("falcon", "ship")], TABLE)


def test_the_legal_list_is_exactly_what_the_engine_accepts():
    def is_accepted(state, action):
        try:
            return bool(after(state, action))
        except Illegal:
            return False

    states = [step.state for seed in range(12) for step in Playout(Outpost18Play(), seed).steps]
    for state in Random(1).sample(states, 120):
        piles = [
            pile for count in range(len(state.me.hand) + 1) for pile in combinations(state.me.hand, count)
        ]
        tries = [
            *(Play(card, role) for card in CARDS for role in ("ship", "upgrade")),
            *(
                Attack(s.card, target, pile)
                for s in state.me.fleet
                for target in (None, *CARDS)
                for pile in piles
            ),
            *map(Destroy, ("core", *CARDS)),
            *map(Discard, piles),
        ]
        legal = set(RULES.view(state, Viewer(state.active)).legal) - {EndTurn()}
        assert legal == {action for action in tries if is_accepted(state, action)}
