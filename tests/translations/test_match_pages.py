"""Rooms, boards, replays and reviews, in the pseudo-language."""

import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from coach import reviews
from games.models import Match
from games.rules import GAMES
from games.services import away, lobby, operator, pauses, play, rematches, talk
from games.terms import DAY, Terms
from tests.support import damage
from tests.support.matches import (
    allocate,
    browser_of,
    draft,
    duel,
    fresh,
    look,
    move,
    open_room,
    play_on,
    seat,
    sleeps,
    start,
)
from tests.support.nights import end_night, open_night, start_night
from tests.support.schedules import ON_SCHEDULE
from tests.support.series import go_on, win

pytestmark = [pytest.mark.slow, pytest.mark.sqlite, pytest.mark.usefixtures("pseudo_language", "clock")]


def test_fixed_deadlines_and_a_pause(walk, ann, bob):
    sleeps(bob, "Asia/Tokyo")
    room, match = open_room(ann, **ON_SCHEDULE), start(ann, bob, **ON_SCHEDULE)
    lobby.invite(match_id=room.id, host=ann, name="Bob")
    pauses.pause(match_id=match.id, until=timezone.now() + timedelta(days=1))
    walk.match(room, ann, bob)
    walk.match(match, ann)
    walk.get(bob, "/inbox/")
    walk.post(ann, "/play/new/", schedule="99", schedule_days="?", schedule_zone="?", other_clock="1")
    walk.post(ann, "/play/new/", schedule_zone="+2")
    assert walk.english == {}


@pytest.mark.parametrize("game", GAMES)
def test_rooms(walk, clock, ann, bob, cat, dan, game):
    challenge = lobby.create(host=ann, terms=Terms(game=game, rated=True, private=True), rivals=["Bob"])
    live = open_room(ann, bob, game=game, turn_seconds=60, reserve_seconds=120)
    empty = open_room(ann, game=game, turn_seconds=DAY)
    for room in (challenge, live, empty):
        walk.match(room, ann, bob, cat, None)
    for user in (ann, bob, cat):
        walk.get(user, "/", "/play/", f"/learn/{game}/", f"/play/new/?game={game}")
    for user in (ann, dan):
        walk.every_route(live, user, of_the_match_only=True)
    for name in ("Ann", "11", "Cat", "Dan"):
        walk.press(empty, ann, "invite", name=name)
    for bad in ({"turn_seconds": "1"}, {"seats": "99"}, {"rivals": "11"}, {"rivals": "Ann"}):
        walk.post(ann, "/play/new/", **{"game": game, "seats": "2", "turn_seconds": "3600", **bad})
    walk.press(empty, ann, "cancel")
    clock.sweep_after(days=30)
    walk.match(challenge, ann, bob)
    assert walk.english == {}


def test_a_games_night(walk, ann, bob, cat, dan):
    over = end_night(ann, bob, cat)
    for match in (open_night(ann), open_night(ann, ann, bob), start_night(ann, bob, cat), over):
        for user in (ann, bob, dan):
            walk.get(user, match.get_absolute_url(), f"{match.get_absolute_url()}screen/")
    again = rematches.ask(match_id=over.id, user=bob)
    for match in (over, again):
        for user in (ann, bob, dan):
            walk.get(user, match.get_absolute_url(), f"{match.get_absolute_url()}screen/")
    assert walk.english == {}


def test_a_match_of_outpost(walk, clock, ann, bob, cat, dan):
    sleeps(ann, "UTC")
    match = start(ann, bob, cat, bots=2, seed="steady", turn_seconds=DAY, reserve_seconds=DAY)
    talk.say(match_id=match.id, user=bob, text="@Ann привет")
    talk.save_note(match_id=match.id, user=ann, text="заметка")
    away.go(user=cat, length=timedelta(days=1))
    walk.match(match, ann, cat, dan, None)
    regions = len(look(match).view.regions)
    for first in ("", "-3", "2.5", "999", "9" * 50):
        walk.press(match, ann, "move", soldiers=[first] + [""] * (regions - 1))
    walk.press(match, ann, "draft", soldiers=["5"] * regions)
    walk.press(match, ann, "say", text="я" * 5000)
    allocate(match, ann, 41, 15, 3)
    walk.match(match, ann, bob)
    allocate(match, bob, 30, 15, 24)
    walk.press(match, ann, "move", soldiers=["1"] * regions)
    play_on(match, moves=9)
    for _ in range(2):
        clock.sweep_after(days=1, hours=12)
        walk.match(match, ann, dan)
    walk.press(match, cat, "resign")
    walk.get(ann, "/", "/play/", f"{match.get_absolute_url()}rounds/1/", f"{match.get_absolute_url()}replay/")
    walk.match(play_on(match), ann, bob, cat, None)
    walk.every_route(match, ann, of_the_match_only=True)
    walk.press(match, ann, "rematch")
    walk.match(match, ann, bob)
    assert walk.english == {}


def test_a_match_of_outpost_18(walk, ann, bob):
    match, first, second = duel(ann, bob, seed="steady")
    plays = [{"type": "play", "card": card, "as": "ship"} for card in look(match, first).view.players[0].hand]
    walk.press(match, first, "move", plan="[]", type="end_turn")
    draft(match, first, plays[0])
    walk.press(match, first, "draft", plan=json.dumps(plays[:1]), **plays[1])
    walk.press(match, first, "move", plan="[]", type="end_turn")
    # Players who play nothing soon hold too many cards.
    while look(match).view.phase != "discard":
        move(match, match.seats.exclude(decision="").get().user, {"type": "end_turn"})
    walk.match(match, first, second, None)
    walk.press(match, match.seats.exclude(decision="").get().user, "move", plan="[]", type="discard")
    while not fresh(match).has_ended:
        walk.match(play_on(match, moves=1), first, second)
    walk.match(match, None)
    assert walk.english == {}


@pytest.mark.parametrize("game", GAMES)
def test_matches_that_end_early(walk, clock, ann, bob, game):
    abandoned, forfeited, voided, damaged = (play_on(start(ann, bob, game=game), moves=2) for _ in range(4))
    operator.void(match_id=voided.id)
    for _ in range(8):
        if seat(forfeited, ann).decision:
            move(forfeited, ann, *_doing_nothing(forfeited, ann))
        clock.sweep_after(hours=1, minutes=1)
        walk.match(forfeited, ann, bob)
    damage.PLAIN["empty state"](damaged)
    for match in (abandoned, forfeited, voided, damaged):
        walk.get(ann, match.get_absolute_url(), f"{match.get_absolute_url()}replay/?step=999")
    bob.delete()
    walk.get(ann, "/", "/inbox/", "/replays/", "/settings/time/", forfeited.get_absolute_url())
    assert walk.english == {}


def _doing_nothing(match, user):
    view = look(match, user).view
    if match.game == "outpost":
        return [{"type": "allocate", "soldiers": [0] * len(view.regions)}]
    if view.phase == "discard":
        return [{"type": "discard", "cards": view.players[seat(match, user).number].hand[3:]}]
    return [{"type": "end_turn"}]


@pytest.mark.parametrize("game", GAMES)
def test_lessons_and_bot_matches(walk, ann, game):
    for address in (f"/learn/{game}/lesson/", f"/play/bot/{game}/"):
        match = Match.objects.get(code=walk.post(ann, address).request["PATH_INFO"].split("/")[2])
        for _ in range(6):
            walk.match(play_on(match, moves=1), ann)
        walk.match(play_on(match), ann)
    assert walk.english == {}


@pytest.mark.parametrize("game", GAMES)
def test_replays_and_reviews(walk, ann, bob, game):
    match = play_on(start(ann, bob, game=game, seed="steady"), moves=12)
    if not match.has_ended:
        play.resign(match_id=match.id, user=bob)
    page = match.get_absolute_url()
    walk.get(ann, *(f"{page}replay/?step={step}" for step in range(14)), f"{page}replay/?step=3&eyes=public")
    walk.get(ann, f"{page}review/", "/replays/", "/replays/?player=Ann", "/replays/?player=11")
    walk.post(ann, f"{page}review/ask/")
    reviews.write_due_reviews()
    walk.get(ann, f"{page}review/", f"{page}review/?seat=all")
    whole = browser_of(ann).get(f"{page}export/").content
    for data in (whole, whole[:200], b"", b"\xff\xfe\x00", b"[]"):
        walk.post(ann, "/replays/upload/", file=SimpleUploadedFile("replay.json", data))
    assert walk.english == {}


def test_a_series(walk, clock, ann, bob, cat):
    def look_around(game):
        walk.match(game, ann, bob, None)
        walk.get(bob, "/", "/inbox/", "/replays/", f"{game.get_absolute_url()}screen/")

    walk.match(lobby.create(host=ann, terms=Terms(game="outpost", first_to=2), rivals=["Bob"]), bob)
    first = start(ann, bob, cat, first_to=2, rated=True)
    look_around(first)
    play.resign(match_id=first.id, user=cat, series=True)
    look_around(win(first, ann))
    second = go_on(clock, first)
    walk.match(first, bob)
    for _ in range(2):
        allocate(second, ann, 0)
        clock.sweep_after(hours=1)
    look_around(second)
    assert walk.english == {}
