"""The boards as plain forms, with no script."""

import json
import re

import pytest

from games.narration.outpost18 import headline
from games.reading.history import SeenMove
from games.reading.values import SeenSeat
from games.rules import GAMES
from games.rules.outpost18.events import Attacked, Destroyed, Played
from tests.support.matches import allocate, browser_of, duel, fresh, look, play_on, seat, start

pytestmark = pytest.mark.once


def post(match, user, action, **fields):
    fields = {"decision": seat(match, user).decision, **fields}
    return browser_of(user).post(f"{match.get_absolute_url()}{action}/", fields)


def typed(response):
    return re.findall(r'<input name="soldiers" value="([^"]*)"', response.text)


def test_a_blank_is_zero_and_stray_spaces_are_fine(ann, bob):
    match = start(ann, bob)
    assert (
        post(match, ann, "move", soldiers=[" 12 ", "", "3 0", "+\N{FULLWIDTH DIGIT FOUR}"]).status_code == 302
    )
    assert match.moves.get().entry["actions"][0]["soldiers"] == [12, 0, 30, 4]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("96", "1 too many"),
        ("-3", "Salt Flats: you cannot send a negative number"),
        ("2.5", "Salt Flats: “2.5” is not a whole number"),
        ("2,5", "not a whole number"),
        ("9" * 5000, "more soldiers than any army"),
        ("lots", "not a whole number"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_allocation_is_explained_and_kept_as_typed(ann, bob, bad, cause):
    match = start(ann, bob)
    response = post(match, ann, "move", soldiers=["5", bad, "", "0"])
    assert (response.status_code, cause in response.text, typed(response)) == (422, True, ["5", bad, "", "0"])
    assert not match.moves.exists()


def test_a_stale_form_is_refused_with_the_reason_and_the_page_catches_up(ann, bob):
    match = start(ann, bob)
    old = seat(match, ann).decision
    allocate(match, ann, 1)
    allocate(match, bob, 1)
    response = post(match, ann, "move", decision=old, soldiers=["7", "8", "9", "0"])
    assert (response.status_code, typed(response), fresh(match).steps) == (409, ["7", "8", "9", "0"], 2)
    assert "That was for round 1" in response.text
    assert seat(match, ann).decision in response.text


def test_a_saved_draft_comes_back_with_what_it_promises(ann, bob):
    match = start(ann, bob)
    post(match, ann, "draft", soldiers=["36", "11", "", ""])
    page = browser_of(ann).get(match.get_absolute_url())
    assert typed(page) == ["36", "11", "0", "0"]
    assert "your saved draft is played (47 sent)" in page.text


def test_sending_nobody_asks_first(ann, bob):
    match = start(ann, bob)
    assert "You are sending nobody" in post(match, ann, "move", soldiers=[""] * 4).text
    assert not match.moves.exists()
    post(match, ann, "move", soldiers=[""] * 4, sure="yes")
    assert match.moves.exists()


def test_a_turn_is_planned_undone_and_locked_in_and_the_rival_is_told(ann, bob):
    match, first, second = duel(ann, bob)
    card = look(match, first).view.players[0].hand[0]
    play = {"type": "play", "card": card, "as": "upgrade"}
    post(match, first, "draft", plan="[]", **play)
    assert seat(match, first).draft == [play]
    post(match, first, "draft", plan=json.dumps([play]), type="undo")
    assert "You still have a play" in post(match, first, "move", plan="[]", type="end_turn").text
    post(match, first, "draft", plan="[]", **play)
    assert "changed in another window" in post(match, first, "move", plan="[]", type="end_turn").text
    post(match, first, "move", plan=json.dumps([play]), type="end_turn")
    page = browser_of(second).get(match.get_absolute_url()).text
    assert f"{first.username} built {card.capitalize()} as an upgrade." in page


def test_the_rivals_turn_is_summed_up_in_its_order():
    attacks = [Attacked(0, card, (2,), 0, (), None, None) for card in ("ionblazer", "helix")]
    turn = SeenMove(1, 1, "move", (0,), (Played(0, "ionblazer", "ship"), *attacks, Destroyed(0, "junkrig")))
    assert headline(SeenSeat(0, "Bob", is_you=False), [turn]) == (
        "Bob launched Ionblazer as a ship. Bob attacked with Ionblazer and Helix. Bob destroyed Junkrig."
    )


def test_an_illegal_action_names_its_cause_and_keeps_the_plan(ann, bob):
    match, first, _ = duel(ann, bob)
    one, two = (
        {"type": "play", "card": card, "as": "ship"} for card in look(match, first).view.players[0].hand
    )
    post(match, first, "draft", **one)
    response = post(match, first, "draft", plan=json.dumps([one]), **two)
    assert (response.status_code, "no plays left" in response.text, seat(match, first).draft) == (
        422,
        True,
        [one],
    )


@pytest.mark.parametrize("game", GAMES)
def test_every_position_of_a_match_draws_for_players_and_spectators(ann, bob, game):
    match = start(ann, bob, game=game, seed="steady")
    browsers = [browser_of(user) for user in (ann, bob, None)]
    while not match.has_ended:
        match = play_on(match, moves=3)
        pages = [browser.get(match.get_absolute_url()) for browser in browsers]
        assert [page.status_code for page in pages] == [200] * 3
    assert ["Rematch" in page.text for page in pages] == [True, True, False]


def test_a_resignation_is_announced_for_its_round(ann, bob, cat):
    match = start(ann, bob, cat)
    browser_of(cat).post(f"{match.get_absolute_url()}resign/")
    assert "Cat left the match" in browser_of(ann).get(match.get_absolute_url()).text
    assert "Cat left the match" not in browser_of(ann).get(play_on(match, moves=2).get_absolute_url()).text
