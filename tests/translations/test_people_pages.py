"""The queue, leaderboards, friends, clubs and tournaments, in the pseudo-language."""

import pytest

from games.rules import GAMES
from games.services import bot_accounts, lobby, play
from games.terms import DAY, Terms
from leaderboards import ledger
from tests.support import tournaments
from tests.support.clubs import club_match, club_room, new_club
from tests.support.matches import (
    finish,
    open_room,
    play_on,
    start,
)
from tests.support.queue import ask

pytestmark = [pytest.mark.slow, pytest.mark.sqlite, pytest.mark.usefixtures("pseudo_language", "clock")]


def test_the_queue(walk, ann, bob, cat):
    table, unrated, duel = ask(ann, seats=3), ask(bob, seats=3, rated=False), ask(ann)
    walk.get(cat, "/play/")
    walk.get(ann, "/play/", table.get_absolute_url(), duel.get_absolute_url())
    walk.get(bob, unrated.get_absolute_url())
    ask(cat)
    walk.get(ann, table.get_absolute_url(), ask(ann, "outpost18").get_absolute_url())
    assert walk.english == {}


def test_leaderboards_profiles_and_statistics(walk, ann, bob, cat, dan):
    for _ in range(6):
        finish(ann, bob, cat, dan)
    for game in GAMES:
        play_on(start(ann, bob, game=game, rated=True, seed="steady"))
    ledger.count_new_results()
    boards = [f"/leaderboards/{game}/" for game in GAMES]
    for user in (ann, dan, None):
        walk.get(user, *boards, "/players/Ann/", "/players/Dan/", "/statistics/", "/replays/", "/")
    assert walk.english == {}


def test_bot_accounts(walk, ann, bob, cat):
    walk.get(ann, "/settings/bot/", "/leaderboards/outpost/?bots=true")
    room = lobby.create(host=cat, terms=Terms(game="outpost", rated=True), rivals=["Ann"])
    for user in (ann, bob):
        bot_accounts.mark(user=user)
    walk.match(room, cat)
    walk.match(lobby.join(match_id=room.id, user=ann), cat)
    walk.match(finish(ann, cat), cat)
    finish(ann, bob)
    walk.get(ann, "/settings/bot/", "/leaderboards/outpost/?bots=true&season=current", "/players/Bob/", "/")
    assert walk.english == {}


def test_clubs(walk, receiver, ann, bob, cat, dan):
    club, listed_club = new_club(ann, bob, cat, private=True, name="Стража"), new_club(dan, name="Порт")
    home = club.get_absolute_url()
    walk.match(club_room(club, ann), ann, bob)
    play.resign(match_id=club_match(club, ann, bob).id, user=bob)
    walk.post(ann, f"{home}leave/")
    for do, name in (("remove", "Cat"), ("add_organiser", "Bob"), ("remove", "Ann"), ("remove", "Dan")):
        walk.post(ann, f"{home}members/", do=do, name=name)
    for do in ("test", "webhook", "test", "code", "describe"):
        walk.post(ann, f"{home}settings/", do=do, webhook=f"{receiver.url}/hook", name="Стража")
    walk.get(ann, home, f"/play/new/?club={club.pk}", f"/reports/?club={listed_club.pk}", "/clubs/?search=я")
    for user in (None, bob, cat, dan):
        walk.get(user, "/clubs/", "/inbox/", home, listed_club.get_absolute_url(), f"/c/{listed_club.code}/")
    walk.post(bob, f"/c/{listed_club.code}/join/")
    walk.post(bob, f"{home}settings/", do="step_down")
    walk.post(bob, f"{home}leave/")
    assert walk.english == {}


def test_friends_limits_and_watching(walk, ann, bob, cat):
    finish(ann, bob)
    pages = ("/friends/", "/play/", "/players/Ann/", "/players/Bob/", "/inbox/", "/watch/")
    for user, do, name in (
        (ann, "ask", "Bob"),
        (bob, "accept", "Ann"),
        (bob, "remove", "Ann"),
        (ann, "ask", "Bob"),
    ):
        walk.post(user, "/friends/", do=do, name=name)
        walk.get(ann, *pages)
        walk.get(bob, *pages)
    walk.post(ann, "/friends/online/", shown="no")
    walk.post(ann, "/play/challenge/", name="Bob")
    walk.match(open_room(ann, min_rating=1600, max_rating=1900, min_reliability=90), ann, cat)
    walk.match(start(ann, bob, turn_seconds=DAY), ann)
    walk.get(cat, "/play/", "/watch/")
    assert walk.english == {}


def test_trophies_and_past_winners(walk, ann, bob):
    club = new_club(ann, bob, private=True, name="Стража")
    for _ in range(4):  # The fourth is folded away.
        cup = tournaments.play_out(tournaments.begin(ann, ann, bob, club=club, name="Кубок", stages=1))
    cup.entrants.update(place=1)
    walk.get(ann, "/players/Ann/", club.get_absolute_url())
    assert walk.english == {}


def test_tournaments(walk, ann, bob, cat):
    def look_around(tournament, *paths):
        for user in (ann, cat, None):
            walk.get(user, *(tournament.get_absolute_url() + path for path in ("", "screen/", *paths)))

    walk.get(ann, "/tournaments/new/")
    walk.post(ann, "/tournaments/new/", name="Лига", stages="0")
    league = tournaments.set_up(ann, ann, bob, name="Лига", stages=2, final=2)
    organise = f"{league.get_absolute_url()}organise/"
    walk.post(ann, organise, do="invite", **{"invite-names": "Cat Bob Никто"})
    look_around(league, "organise/", "withdraw/")
    walk.get(cat, "/", "/play/", "/tournaments/")
    walk.post(ann, organise, do="start")
    walk.post(ann, organise, do="start", sure="yes")
    walk.post(ann, organise, do="announce", **{"announce-text": "Удачи"})
    game = tournaments.game_at(league, ann)
    walk.match(game, ann)
    look_around(league, "organise/", f"tables/{league.tables.get().pk}/correct/")
    look_around(
        tournaments.play_out(tournaments.run(league)),
        "cross-table/",
        "bracket/",
        "log/",
        "players/1/",
        "organise/",
    )
    walk.match(game, ann)
    walk.get(None, "/tournaments/?status=finished")
    assert walk.english == {}
