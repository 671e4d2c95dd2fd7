"""Who is paired with whom."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matchmaking import pairing
from matchmaking.pairing import Seeker, pair

pytestmark = pytest.mark.once


@st.composite
def crowds(draw, waited=st.floats(0, 90)):  # noqa: B008
    count = draw(st.integers(0, 9))
    others = st.frozensets(st.integers(0, 9), max_size=2)
    return [
        Seeker(
            player=player,
            rating=draw(st.integers(900, 2400)),
            waited=draw(waited),
            rated=draw(st.booleans()),
            accepts_unrated=draw(st.booleans()),
            blocked=draw(others),
            last_rivals=draw(others),
        )
        for player in range(count)
    ]


def can_share_a_table(seekers):
    is_blocked = any(
        one.player in other.blocked or other.player in one.blocked for one, other in combinations(seekers, 2)
    )
    insists = any(one.rated and not one.accepts_unrated for one in seekers)
    return not is_blocked and (all(one.rated for one in seekers) or not insists)


def seeker(player, rating=1500, waited=0, **more):
    return Seeker(player=player, rating=rating, waited=waited, **more)


def tables(*seekers, seats=2):
    return [sorted(one.player for one in table) for table in pair(seekers, seats)]


@settings(max_examples=150)
@given(crowds(), st.integers(2, 5))
def test_tables_are_full_seat_nobody_twice_and_respect_blocks_and_wishes(crowd, seats):
    found = pair(crowd, seats)
    seated = [one.player for table in found for one in table]
    assert len(seated) == len(set(seated)) == seats * len(found)
    assert all(map(can_share_a_table, found))
    assert pair(reversed(crowd), seats) == found


@settings(max_examples=150)
@given(crowds(waited=st.floats(45, 90)), st.integers(2, 4))
def test_within_a_minute_nobody_is_left_who_could_have_played(crowd, seats):
    seated = {one.player for table in pair(crowd, seats) for one in table}
    left = [one for one in crowd if one.player not in seated]
    assert not any(map(can_share_a_table, combinations(left, seats)))


def test_close_ratings_meet_at_once_and_the_reach_widens_with_the_wait():
    assert tables(seeker(1), seeker(2, 1700)) == [[1, 2]]
    assert tables(seeker(1, waited=9), seeker(2, 1900)) == []
    assert tables(seeker(1, waited=10), seeker(2, 1900)) == [[1, 2]]
    assert tables(seeker(1, waited=30), seeker(2, 9000)) == [[1, 2]]


def test_whoever_has_waited_longest_gets_the_closest_rival():
    assert tables(seeker(1, 1400, waited=5), seeker(2, 1500), seeker(3, 1510)) == [[1, 2]]


def test_last_rivals_meet_again_only_if_nobody_else_comes():
    def just_met(waited):
        return seeker(1, waited=waited, last_rivals={2}), seeker(2, waited=waited, last_rivals={1})

    assert tables(*just_met(0)) == []
    assert tables(*just_met(pairing.AGAIN_AFTER)) == [[1, 2]]
    assert tables(*just_met(pairing.AGAIN_AFTER), seeker(3, 2500)) == []
    assert tables(*just_met(30), seeker(3, 2500)) == [[1, 3]]


def test_accepting_an_unrated_rival_still_prefers_a_rated_one():
    assert tables(seeker(1, waited=1, accepts_unrated=True), seeker(2, rated=False), seeker(3, 1600)) == [
        [1, 3]
    ]


def test_a_crowd_full_of_blocks_is_given_up_on_and_not_searched_for_ever():
    # Each player blocks their own seventh of the crowd, so no eight can meet, though billions of sevens can.
    crowd = [seeker(player, waited=60, blocked=set(range(player % 7, 70, 7))) for player in range(70)]
    assert pair(crowd, 8) == []
