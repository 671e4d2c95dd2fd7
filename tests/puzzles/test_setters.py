"""The solvers against brute force, and every ready-made puzzle against what is promised of it."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from core.refusals import Illegal
from games.bots.base import Sight
from games.bots.outpost18.recruit import recruit
from games.rules import rules_for
from games.rules.base import Viewer
from games.rules.outpost.rewards import REWARDS
from games.rules.outpost.values import allocate
from games.rules.outpost18 import turn
from games.rules.outpost18.actions import Destroy, EndTurn
from puzzles.setters import SETTERS, stored
from puzzles.setters.base import ANY_TABLE, DIFFICULTIES, Goal, bots_states
from puzzles.setters.outpost import plans
from puzzles.setters.outpost.setter import round_of
from puzzles.setters.outpost.solver import Round, best_orders
from puzzles.setters.outpost18.solver import TooCrowded, solve

pytestmark = pytest.mark.once

OUTPOST, DUEL = rules_for("outpost"), rules_for("outpost18")


def starters(game):
    return [(one.difficulty, stored.load(rules_for(game), one.data)) for one in stored.starters(game)]


def is_right(game, problem, actions):
    return SETTERS[game].judge(rules_for(game), problem.state, problem.goal, actions).is_right


def every_plan(army, regions):
    return [plan for plan in product(range(army + 1), repeat=regions) if sum(plan) <= army]


def test_outposts_solver_finds_what_brute_force_finds():
    random = Random(1)
    for _ in range(70):
        count = random.choice([2, 3, 4])
        army = random.randint(3, {2: 40, 3: 14, 4: 9}[count])
        # Refunds are what ties the regions together, so they come up more often than in play.
        regions = tuple(random.choices([*REWARDS, "refund", "refund", "times1_5"], k=count))
        theirs = tuple(random.randint(0, army * 2 // 3) for _ in regions)
        round_ = Round((army, sum(theirs) + 1), regions, theirs)
        ends = [round_.armies_after(plan) for plan in every_plan(army, count)]
        assert round_.armies_after(best_orders(round_, for_lead=False))[0] == max(ends)[0], round_
        lead = round_.score(best_orders(round_, for_lead=True), for_lead=True)
        assert lead == max(yours - rivals for yours, rivals in ends), round_


def every_turn(position):
    """The length of the shortest win and the blind chance of one, with nothing remembered or merged."""
    legal = [action for action in turn.legal(DUEL.cards, position) if not isinstance(action, EndTurn)]
    if Destroy("core") in legal:
        return 1, Fraction(1)
    after = [every_turn(turn.act(DUEL.cards, position, action)[0]) for action in legal]
    shortest = min((length + 1 for length, _ in after if length), default=0)
    return shortest, sum(chance for _, chance in after) / Fraction(len(after) or 1)


def test_the_duels_solver_finds_what_brute_force_finds():
    played = [state for seed in range(4) for state in bots_states(DUEL, Random(seed), 14)]
    wins = losses = 0
    for position in [*played, *(problem.state for _, problem in starters("outpost18"))]:
        try:
            solved = position.phase == "main" and solve(DUEL.cards, position, most_positions=130)
        except TooCrowded:
            continue
        if solved:
            shortest, chance = every_turn(position)
            assert (len(solved.line or ()), solved.blind_chance) == (shortest, pytest.approx(float(chance)))
            wins, losses = wins + bool(shortest), losses + (not shortest)
    assert min(wins, losses) >= 10


def test_a_turn_that_is_too_crowded_is_not_guessed_at():
    with pytest.raises(TooCrowded):
        solve(DUEL.cards, starters("outpost18")[0][1].state, most_positions=2)


@pytest.mark.parametrize("game", SETTERS)
def test_the_starters_are_solved_by_their_solutions_and_graded_by_their_guesses(game):
    found = starters(game)
    assert sorted(name for name, _ in found) == sorted(DIFFICULTIES * stored.STARTERS_OF_EACH_DIFFICULTY)
    for name, problem in found:
        assert is_right(game, problem, problem.solution)
        assert SETTERS[game].difficulty(problem) == name
    for _, problem in found[:6]:
        assert SETTERS[game].pose(rules_for(game), problem.state) == problem


@pytest.mark.parametrize("game", SETTERS)
def test_bots_play_gives_puzzles_that_survive_being_stored(game):
    random, found = Random(5), []
    while len(found) < 3:
        found += stored.from_one_match(game, random)
    for one in found:
        problem = stored.load(rules_for(game), one.data)
        assert is_right(game, problem, problem.solution)
        assert list(rules_for(game).waiting(problem.state)) == [0]


def test_the_obvious_orders_fail_and_no_orders_beat_a_target():
    for _, problem in starters("outpost"):
        round_ = round_of(problem.state)
        assert not any(is_right("outpost", problem, [allocate(plan)]) for plan in plans.obvious(round_))
        for_lead = problem.goal.code == "lead"
        best = round_.score(best_orders(round_, for_lead=for_lead), for_lead=for_lead)
        assert problem.goal.target in (best, None)
        assert not for_lead or problem.state.armies[0] <= problem.state.armies[1]


def test_what_is_obvious():
    round_ = Round((50, 80), ("plus20", "plus50", "times1_5", "refund"), (10, 30, 5, 25))
    assert {(11, 31, 6, 0), (11, 31, 8, 0), (11, 0, 6, 26), (13, 13, 12, 12)} <= set(plans.obvious(round_))


def test_every_right_answer_is_accepted_and_a_level_score_is_no_lead():
    problem = starters("outpost")[0][1]
    state = replace(problem.state, armies=(10, 10), regions=("plus20",) * 4, orders=(None, (3, 3, 0, 0)))

    def verdicts(goal, *answers):
        posed = replace(problem, state=state, goal=goal)
        return [is_right("outpost", posed, [allocate(answer)]) for answer in answers]

    assert verdicts(Goal("lead"), (4, 0, 1, 0), (3, 3, 0, 1), (3, 3, 0, 0)) == [True, True, False]
    assert verdicts(Goal("lead", 80), (4, 4, 1, 1), (4, 3, 1, 1)) == [True, False]
    assert verdicts(Goal("most", 84), (4, 4, 1, 1), (4, 0, 3, 3)) == [True, False]


def test_the_recruits_raid_fails_and_hidden_cards_change_nothing():
    for _, problem in starters("outpost18"):
        state = problem.state
        raid = recruit(Sight(DUEL, 0, DUEL.view(state, Viewer(0))), Random(0))
        assert DUEL.play(state, 0, raid, ANY_TABLE).state.winner is None

        hidden, held = (state.rival.hand + state.deck)[::-1], len(state.rival.hand)
        dealt = replace(
            state, deck=hidden[held:], players=(state.me, replace(state.rival, hand=hidden[:held]))
        )
        for actions in (problem.solution, raid):
            one, other = (SETTERS["outpost18"].judge(DUEL, s, problem.goal, actions) for s in (state, dealt))
            assert one == other


def test_nothing_can_be_played_after_the_end_of_the_turn():
    problem = starters("outpost18")[0][1]
    assert is_right("outpost18", problem, [*problem.solution, EndTurn()])
    with pytest.raises(Illegal):
        is_right("outpost18", problem, [EndTurn(), *problem.solution])
