"""What a duel's table says of the last turn, and the script from which it plays that turn out."""

import html
import json
import re
from dataclasses import replace
from random import Random

import pytest
from django.template.loader import render_to_string

from games.narration.outpost18 import headline
from games.reading.history import SeenMove
from games.reading.values import SeenSeat
from games.rules import rules_for
from games.rules.base import SPECTATOR, Table
from games.rules.dice import Dice
from games.rules.outpost18 import figures, turn
from games.rules.outpost18.actions import Discard, EndTurn
from games.rules.outpost18.cards import CARDS
from games.rules.outpost18.events import Attacked, Played
from games.services import play
from games.web.boards.outpost18.playback import playback
from tests.support.duels import random_position
from tests.support.matches import browser_of, duel, look, move, play_on

pytestmark = pytest.mark.once
RULES = rules_for("outpost18")
SEATS = [SeenSeat(0, "Ann", is_you=False), SeenSeat(1, "Bob", is_you=False)]
END_TURN = {"type": "end_turn"}


@pytest.mark.parametrize(
    ("strike", "news"),
    [
        ("take_ship", "{} took over Falcon."),
        ("wreck_ship", "{} wrecked Falcon."),
        ("return_ship", "{} sent Falcon back to hand."),
        ("return_upgrade", "{} sent Falcon back to hand."),
    ],
)
@pytest.mark.parametrize("who", ["Bob", "You"])
def test_a_turns_summary_leads_with_a_card_that_was_struck(strike, news, who):
    events = (Played(1, "lotus", "upgrade"), Attacked(1, "helix", (1,), 0, (), strike, "falcon"))
    assert headline(SeenSeat(1, "Bob", is_you=who == "You"), [SeenMove(1, 1, "move", (1,), events)]) == (
        f"{news.format(who)} {who} built Lotus as an upgrade. {who} attacked with Helix."
    )


def as_a_frame(position):
    lanes, shown = (
        {},
        {"deck": len(position.deck), "discards": len(position.discard), "damage": position.damage},
    )
    for seat, side in enumerate(position.players):
        lanes[f"{seat}-fleet"] = {f"ship-{ship.card}" for ship in side.fleet}
        lanes[f"{seat}-station"] = {f"upgrade-{card}" for card in side.upgrades}
        have = figures.resources(CARDS, side)
        own = {"ore": have.ore, "ion": have.ion, "labour": have.labour, "hand": len(side.hand)}
        own["beat"] = figures.damage_to_fall(CARDS, side)
        shown |= {f"{seat}-{name}": figure for name, figure in own.items()}
    return lanes, shown


def test_each_frame_of_a_script_is_the_table_as_it_really_was():
    random, table, kinds = Random(12), Table(2, Dice("playback")), set()
    for _ in range(300):
        start = position = replace(random_position(random), damage=0)
        actions, between = [], [position]
        while position.phase != "over":
            actions.append(action := random.choice(list(turn.legal(CARDS, position))))
            if isinstance(action, EndTurn | Discard):
                break
            position, _ = turn.act(CARDS, position, action)
            between.append(position)
        step = RULES.play(start, start.active, actions, table)
        seen = SeenMove(1, 1, "move", (start.active,), RULES.view_events(step.events, SPECTATOR))
        played = playback(CARDS, RULES.view(step.state, SPECTATOR), [seen], SEATS)
        script = json.loads(played.script)
        frames = [
            ({lane: set(pieces) for lane, pieces in frame["lanes"].items()}, frame["figures"])
            for frame in script["frames"]
        ]
        assert frames[: len(between)] == [as_a_frame(one) for one in between]
        assert frames[-1] == as_a_frame(step.state)

        needed = {piece for lanes, _ in frames for lane in lanes.values() for piece in lane}
        at_hand = {f"{piece.place}-{piece.id}" for piece in played.spares}.union(*frames[-1][0].values())
        assert needed <= at_hand
        kinds |= {beat.get("strike") or beat["type"] for beat in script["beats"]}
    strikes = {"take_ship", "wreck_ship", "return_ship", "return_upgrade"}
    assert kinds == {"play", "attack", "destroy", "end_turn", "discard", "shuffle", *strikes}


def turns_played_out(page):
    found = re.search(r'data-script="([^"]*)"', page)
    return sorted({beat["turn"] for beat in json.loads(html.unescape(found[1]))["beats"]}) if found else []


def caption(page):
    return re.search(r'class="headline">(.*?)</p>', page)[1]


def test_a_player_is_shown_the_rivals_turn_and_a_spectator_the_last_two(ann, bob):
    match, first, second = duel(ann, bob)
    for player in (first, second):
        card = look(match, player).view.players[look(match, player).you.number].hand[0]
        move(match, player, {"type": "play", "card": card, "as": "ship"}, END_TURN)
    pages = [browser_of(user).get(match.get_absolute_url()).text for user in (first, second, None)]
    assert [turns_played_out(page) for page in pages] == [[2], [], [1, 2]]
    launched = f"launched {card.capitalize()} as a ship."
    assert [caption(page) for page in pages] == [f"{who} {launched}" for who in (second, "You", second)]


def test_a_replays_table_says_what_just_happened_and_never_who_is_planning(ann, bob):
    match, first, second = duel(ann, bob)
    move(match, first, END_TURN)
    move(match, second, END_TURN)
    card = look(match, second).view.players[1].hand[0]
    move(match, second, {"type": "discard", "cards": [card]})
    play.resign(match_id=match.id, user=first)
    pages = [browser_of(None).get(f"{match.get_absolute_url()}replay/?step={step}").text for step in range(5)]
    assert [caption(page) for page in pages] == [
        "The duel begins.",
        f"{first} played nothing.",
        f"{second} played nothing.",
        f"{second} played nothing. {second} discarded {card.capitalize()}.",
        f"{first} resigned.",
    ]
    assert not any("is planning" in page for page in pages)


def test_a_miniature_shows_the_ships_and_the_fallen_core_without_a_query(ann, bob, django_assert_num_queries):
    match = look(play_on(duel(ann, bob, seed="steady")[0]), ann)
    with django_assert_num_queries(0):
        drawn = render_to_string("games/outpost18/_miniature.html", {"match": match})
    ships = [ship.card for side in match.view.players for ship in side.fleet]
    assert sorted(re.findall(r"ships\.svg#(\w+)", drawn)) == sorted(["burst", "core", *ships])
