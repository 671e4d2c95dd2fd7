from random import Random

import pytest

from benchmarks import arena
from benchmarks.arena_outpost18_positions import RULES, random_play
from games.bots.base import Reason
from games.bots.outpost18 import BRAINS
from games.bots.outpost18.causes import causes
from games.bots.outpost18.planner import Planner
from games.bots.outpost18.reasons import explain
from games.rules.outpost18.actions import Attack, Destroy, Discard, EndTurn, Play
from games.rules.outpost18.cards import CORE
from games.rules.outpost18.position import Player
from tests.games.bots.duel_positions import OVERFULL, TABLE, THREATENED, WINNABLE, position, sight
from tests.support.duels import ready

pytestmark = pytest.mark.once


def judge(state, *played):
    return BRAINS.assess(sight(state), played, Random(0))


def codes(found):
    return [reason.code for reason in found.reasons]


def test_the_coach_points_out_a_missed_win():
    verdict = BRAINS.assess(sight(WINNABLE), [Attack("jackhammer"), EndTurn()], Random(0))
    assert verdict.played < verdict.best == 1
    assert verdict.reason == "This wins on the spot."


def test_the_coach_names_the_defender_that_would_have_saved_the_core():
    verdict = BRAINS.assess(sight(THREATENED), [Play("falcon", "ship"), EndTurn()], Random(0))
    assert verdict.played < verdict.best
    assert "Building Lotus means the core takes 9 damage to destroy instead of 5." in verdict.reason
    assert [str(BRAINS.word(reason)) for reason in verdict.reasons[-2:]] == [
        "It builds Lotus.",
        "That means the core takes 9 damage to destroy instead of 5.",
    ]


def test_a_loss_that_could_be_put_off_is_a_mistake_even_in_a_hopeless_duel():
    rival = Player(
        ("helix", "rockbreaker", "dreadnought"),
        ("jackhammer", "battlestar", "junkrig"),
        ready("destroyer", "ionblazer"),
    )
    hopeless = position(Player(("vessel", "magnet", "lotus")), rival)
    found = judge(hopeless, Play("magnet", "ship"), EndTurn())
    assert (found.verdict, codes(found)) == ("mistake", ["core_in_danger", "build", "safer_core"])
    assert found.played == 0 < found.best < 0.02
    assert judge(hopeless, *found.better).verdict == "sound"


@pytest.mark.parametrize("card", OVERFULL.me.hand)
def test_the_coach_never_suggests_a_worse_or_illegal_discard(card):
    verdict = BRAINS.assess(sight(OVERFULL), [Discard((card,))], Random(0))
    assert verdict.played <= verdict.best
    RULES.play(OVERFULL, 0, verdict.better, TABLE)


def test_the_coach_is_silent_when_there_was_no_choice():
    assert BRAINS.assess(sight(position(Player(), Player())), [EndTurn()], Random(0)) is None


def test_stopping_with_the_damage_for_the_core_unspent_is_a_missed_win():
    found = judge(WINNABLE, Play("falcon", "upgrade"), Attack("jackhammer"), EndTurn())
    assert (found.verdict, codes(found)) == ("mistake", ["wins_now"])
    assert found.played < 0.95


def test_a_win_that_needs_preparing_is_praised_and_a_plain_one_is_not():
    close = position(WINNABLE.me, Player(("epoch",), (), ready("centurion", "rockbreaker", "battlestar")))
    found = judge(close, Play("falcon", "upgrade"), Attack("jackhammer"), Destroy(CORE))
    assert (found.verdict, found.played, codes(found)) == ("good", 1, ["found_win"])
    plain = position(THREATENED.rival, THREATENED.me)
    found = judge(plain, *(Attack(ship.card) for ship in plain.me.fleet), Destroy(CORE))
    assert (found.verdict, found.played, found.edge) == ("sound", 1, 0)


def test_a_defence_that_any_player_would_find_is_sound_but_not_praised():
    found = judge(THREATENED, Play("lotus", "upgrade"), EndTurn())
    assert (found.verdict, found.edge) == ("sound", 0)


def test_only_a_mistake_costs_anything_and_every_reason_can_be_worded():
    verdicts = set()
    for state in arena.play(RULES, [BRAINS.levels["captain"]] * 2, "verdicts").states[:10]:
        for bot in (BRAINS.levels["general"], random_play):
            played = tuple(bot(sight(state), Random(1)))
            found = judge(state, *played)
            verdicts.add(found.verdict)
            is_mistake = found.verdict == "mistake"
            assert (found.played < found.best, tuple(found.better) != played) == (is_mistake, is_mistake)
            assert (found.edge > 0) == (found.verdict == "good")
            assert not (is_mistake and bot is not random_play)
            RULES.play(state, state.active, found.better, TABLE)
            assert all(str(BRAINS.word(reason)).endswith(".") for reason in found.reasons)
    assert verdicts == {"mistake", "sound", "good"}


def test_the_reason_is_the_difference_that_matters_and_not_the_first_in_a_list():
    """The better plan also has more shields, but what counts is the two ships that the other throws away."""
    me = Player(("magnet", "falcon"), (), ready("centurion", "rockbreaker"))
    planner = Planner.of(sight(position(me, Player(("epoch", "vessel", "helix")))), Random(0))
    wasteful = planner.follow([Attack("centurion"), Attack("rockbreaker"), Play("falcon", "upgrade")])
    careful = planner.follow([Play("magnet", "upgrade")])
    largest, *others = causes(planner, wasteful, careful)
    assert (largest.kind, largest.cards) == ("fleet", ["centurion", "rockbreaker"])
    assert {cause.kind for cause in others} == {"station", "hand"}
    assert explain(RULES, wasteful, careful).endswith("a fleet with 4 power for next turn instead of 0.")


def test_the_shares_of_the_causes_add_up_to_the_gap():
    first, second = (Planner.of(sight(THREATENED), Random(0)) for _ in range(2))
    plans = first.follow([Play("falcon", "ship")]), first.follow([Play("lotus", "upgrade")])
    worse, better = second.futures(second.stops_of(*plans), 24).chances.mean(axis=1)
    shares = [cause.share for cause in causes(first, *plans, deals=24)]
    assert sum(shares) == pytest.approx(better - worse, abs=1e-4)


def test_discarding_the_card_that_would_win_next_turn_is_explained_by_its_use():
    me = Player(("lotus", "magnet", "ionblazer", "junkrig"), (), ready("centurion", "rockbreaker"))
    rival = Player((), ("falcon", "vessel"), ready("battlestar"))
    found = judge(position(me, rival, "discard"), Discard(("ionblazer",)))
    assert (found.verdict, codes(found)) == ("mistake", ["keep_hyperdrive"])
    assert found.reasons[0].values["cards"] == ["ionblazer"]


@pytest.mark.parametrize(
    ("code", "values", "words"),
    [
        ("fewer_rival_upgrades", {"now": 1, "was": 2}, "That cuts the rival’s upgrades to 1 instead of 2."),
        ("more_draws", {"count": 2, "was": 1}, "That draws 2 cards a turn instead of 1."),
        (
            "more_resources",
            {"resources": ["ore", "ion"]},
            "That gives more ore and ion for the ships’ abilities.",
        ),
    ],
)
def test_a_reason_that_only_stored_reviews_have_is_still_worded(code, values, words):
    assert str(BRAINS.word(Reason(code, values))) == words
