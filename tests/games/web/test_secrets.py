"""Whatever a secret is, everyone it is hidden from gets the very same bytes."""

import re
from dataclasses import replace

import pytest
from django.db import transaction

from games.models import Match
from games.reading import history
from games.services import play
from tests.support.matches import Api, allocate, browser_of, duel, fresh, look, play_on, start

pytestmark = pytest.mark.once


def shown_to(user, match):
    """All that a reader can fetch about a match."""
    pages = [browser_of(user).get(path).text for path in (match.get_absolute_url(), "/", "/play/")]
    answers = [Api(user).get(path).text for path in (f"/matches/{match.id}", "/matches")]
    return [re.sub(r'csrfmiddlewaretoken" value="\w+', "", text) for text in (*pages, *answers)]


def after(change, match, readers):
    with transaction.atomic():
        change()
        shown = [shown_to(reader, match) for reader in readers]
        transaction.set_rollback(True)
    return shown


def test_locking_in_37_21_42_looks_like_any_other_numbers(clock, ann, bob, cat, dan):
    match, readers = start(ann, bob, cat), (ann, bob, dan, None)
    one = after(lambda: allocate(match, ann, 37, 21, 42), match, readers)
    other = after(lambda: allocate(match, ann, 0, 0, 0, 1), match, readers)
    assert one[1:] == other[1:]
    assert one[0] != other[0]


def test_a_hand_and_the_decks_order_show_to_nobody_else(clock, ann, bob, cat):
    match, first, second = duel(ann, bob, seed="steady")
    match = play_on(match, moves=4)
    state = match.rules.states.load(match.state)
    holder = state.players[1]
    swapped = replace(
        state,
        players=(state.players[0], replace(holder, hand=(state.deck[0], *holder.hand[1:]))),
        deck=(*state.deck[:0:-1], holder.hand[0]),
    )
    readers = (second, first, cat, None)
    other = after(lambda: Match.objects.update(state=match.rules.states.dump(swapped)), match, readers)
    one = after(lambda: None, match, readers)
    assert one[1:] == other[1:]
    assert one[0] != other[0]


def test_the_seed_and_the_last_hands_show_only_once_the_match_is_over(ann, bob):
    match, first, _ = duel(ann, bob)
    hidden = fresh(match).state["players"][1]["hand"][0].capitalize()
    running = "".join(shown_to(first, match))
    play.resign(match_id=match.id, user=first)
    over = "".join(shown_to(first, match))
    assert (match.seed in running, hidden in running) == (False, False)
    assert (match.seed in over, hidden in over) == (True, True)


def test_where_the_cards_are_is_read_only_once_the_match_is_over(ann, bob):
    match, first, _ = duel(ann, bob)
    assert history.final_cards(look(match)) == []
    play.resign(match_id=match.id, user=first)
    assert len(history.final_cards(look(match))) == 16
