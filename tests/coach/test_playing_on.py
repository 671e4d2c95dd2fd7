import json

import pytest

from core.refusals import Illegal
from games.models import Match
from games.reading.export import export
from games.reading.replay import Replay
from games.rules import GAMES, record
from games.services import audit, play
from leaderboards import profiles
from leaderboards.models import Entry
from tests.support.matches import allocate, browser_of, finish, fresh, look, play_on, start

pytestmark = pytest.mark.once


def play_on_from(match, user, **form):
    answer = browser_of(user).post(f"{match.get_absolute_url()}replay/play-on/", {"level": "recruit", **form})
    return Match.objects.get(code=answer.url.split("/")[2]) if answer.status_code == 302 else answer


@pytest.mark.parametrize("game", GAMES)
def test_a_position_becomes_an_unrated_match_against_bots_that_refolds_and_verifies(ann, bob, cat, game):
    match = play_on(start(ann, bob, game=game, rated=True, seed="steady"))
    practice = play_on_from(match, cat, step=4, seat=1)
    shown = look(practice, cat)
    assert shown.view == Replay.of_match(match.id, None).at(4, shown.viewer).view
    assert (shown.you.number, shown.rivals[0].bot, shown.terms.rated, shown.terms.private) == (
        1,
        "recruit",
        False,
        True,
    )
    assert practice.seed != match.seed
    assert audit.differences(play_on(practice)) == []
    record.read(record.write(export(practice.id)).encode())
    assert not Entry.objects.filter(match=practice).exists()


def test_the_replay_of_a_match_played_on_charts_its_rounds_by_their_numbers(ann, bob):
    match = start(ann, bob, options={"round_limit": 3})
    for _ in range(3):
        allocate(match, ann, 1)
        allocate(match, bob, 1)
    practice = play_on(play_on_from(match, ann, step=4))
    assert ">Round 3</text>" in browser_of(ann).get(f"{practice.get_absolute_url()}replay/").text


def test_a_match_played_on_breaks_no_streak(ann, bob):
    practice = play_on_from(finish(ann, bob), ann)
    play.resign(match_id=practice.id, user=ann)
    assert profiles.careers(ann, ann)[0].streak == ("won", 1)


def test_the_deck_is_shuffled_afresh_and_given_orders_are_taken_back(ann, bob):
    duel, battle = start(ann, bob, game="outpost18"), start(ann, bob)
    allocate(battle, ann, 9)
    for match in (duel, battle):
        play.resign(match_id=match.id, user=bob)
    deck, again = fresh(duel).state["deck"], play_on_from(duel, ann).state["deck"]
    assert (deck != again, sorted(deck)) == (True, sorted(again))
    assert play_on_from(battle, ann, step=1).state["orders"] == [None, None]


def test_the_end_an_empty_seat_and_an_unknown_bot_are_refused(ann, bob):
    match = play_on(start(ann, bob))
    answers = [play_on_from(match, ann, **form) for form in ({"step": 999}, {"seat": 5}, {"level": "tutor"})]
    assert ([answer.status_code for answer in answers], Match.objects.count()) == ([409, 422, 422], 1)


@pytest.mark.parametrize(("game", "damage"), [("outpost", {"armies": [5]}), ("outpost18", {"deck": ["ace"]})])
def test_a_file_with_an_impossible_origin_is_refused(ann, bob, game, damage):
    practice = play_on(play_on_from(play_on(start(ann, bob, game=game)), ann))
    data = json.loads(record.write(export(practice.id)))
    data["origin"] |= damage
    with pytest.raises(Illegal, match="cannot go on"):
        record.read(json.dumps(data).encode())
