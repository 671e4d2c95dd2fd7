from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leaderboards.skill import Skill, rate

pytestmark = pytest.mark.once
skills = st.builds(Skill, st.floats(500, 2800), st.floats(30, 250))
tables = st.lists(st.tuples(skills, st.integers(1, 8)), min_size=2, max_size=8)


@given(skills, st.lists(st.integers(1, 8), min_size=2, max_size=8))
def test_among_equals_a_better_place_never_gains_less(skill, places):
    after = rate([skill] * len(places), places)
    for (better, one), (worse, other) in combinations(
        sorted(zip(places, (s.mu for s in after), strict=True)), 2
    ):
        assert one > other if better < worse else one == pytest.approx(other)


@given(skills, tables)
@settings(max_examples=150)
def test_the_sole_winner_never_falls_and_the_sole_last_never_rises(skill, table):
    rivals, places = zip(*table[:7], strict=True)
    assert rate([skill, *rivals], [0, *places])[0].points >= skill.points
    assert rate([skill, *rivals], [9, *places])[0].points <= skill.points


@given(skills, st.integers(2, 8))
def test_a_draw_between_equals_moves_nobody(skill, seats):
    assert all(abs(after.mu - skill.mu) < 0.01 for after in rate([skill] * seats, [1] * seats))


@given(skills)
def test_winning_at_eight_is_worth_twice_a_duel(skill):
    duel, eight = (rate([skill] * seats, range(seats))[0].mu - skill.mu for seats in (2, 8))
    assert eight == pytest.approx(2 * duel)


def test_a_draw_lifts_the_weaker_player_and_lowers_the_stronger():
    weaker, stronger = rate([Skill(1400, 200), Skill(1700, 60)], [1, 1])
    assert weaker.points > 1400
    assert stronger.points < 1700
