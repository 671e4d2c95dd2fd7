import pytest

from games.rules import VERSIONS
from games.rules.dice import hash_seed
from games.rules.series import MOST_WINS, SEEDS_IN_A_CHAIN, Score, most_games, seed_of_game

pytestmark = pytest.mark.once


@pytest.mark.parametrize("seats", range(2, 9))
@pytest.mark.parametrize("first_to", range(2, 6))
def test_with_no_winner_a_series_lasts_seats_times_one_less_than_its_wins_plus_three(seats, first_to):
    score = Score(first_to, (None,) * seats)
    while not score.is_over:
        assert score.places is None
        score = score.after_game(None)
    assert (len(score.winners), score.places) == (seats * (first_to - 1) + 3, (1,) * seats)


def test_players_are_placed_by_how_long_they_stayed_and_then_by_wins():
    score = Score(3, (2, None, None, 4, None), winners=(0, 0, 1, 2, 1)).after_game(1)
    assert score.places == (5, 1, 2, 4, 3)


def test_the_chain_of_seeds_reaches_the_last_game_of_the_longest_series():
    longest = most_games(max(rules.seat_counts[-1] for rules in VERSIONS), MOST_WINS)
    assert longest < SEEDS_IN_A_CHAIN
    assert hash_seed(seed_of_game("root", longest)) == seed_of_game("root", longest - 1)
