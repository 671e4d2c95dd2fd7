"""Checks of the site in tests/fixtures/version_2, once it has been restored.

As those of `released`, they run in a process of their own, at the moment when the fixture was made.
"""

import gzip
import json
from datetime import datetime
from pathlib import Path

import time_machine
from django.test import Client
from django.test.utils import setup_test_environment

from accounts.models import User
from clubs.models import Club, Tournament
from games.models import Match, Status
from leaderboards import ledger
from puzzles.models import Attempt
from tests.support import matches, puzzles, queue, series, tournaments
from tests.support.clock import Clock
from tests.support.released import derived_rows_agree, expect_kept

FOLDER = Path(__file__).parents[1] / "fixtures/version_2"
FACTS = json.loads(gzip.decompress((FOLDER / "facts.json.gz").read_bytes()))


def check_everything():
    setup_test_environment()
    with time_machine.travel(datetime.fromisoformat(FACTS["made_at"]), tick=False) as traveller:
        marlow, imogen, tobias = (User.objects.get(username=name) for name in ("Marlow", "Imogen", "Tobias"))
        the_api_gives_the_same_answers()
        derived_rows_agree(match_count=13)
        languages_are_kept(imogen)
        the_review_keeps_its_grades(marlow)
        the_guest_gets_back_in()
        puzzles_go_on(marlow)
        the_ticket_finds_a_rival(tobias)
        the_series_goes_on(Clock(traveller), marlow)
        the_league_goes_on(marlow)
        ledger.count_new_results()
        derived_rows_agree(match_count=Match.objects.count())


def the_api_gives_the_same_answers():
    for name, player in FACTS["players"].items():
        for path, before in player["answers"].items():
            answer = Client().get(f"/api/v1{path}", headers={"Authorization": f"Bearer {player['token']}"})
            assert answer.status_code == 200, f"{name} gets {answer.status_code} from {path}"
            expect_kept(before, answer.json(), f"{name}: {path}")


def languages_are_kept(imogen):
    assert '<html lang="fr"' in matches.browser_of(imogen).get("/").text
    assert Club.objects.get(is_private=True).language == "de"


def the_review_keeps_its_grades(marlow):
    match = Match.objects.get(pk=FACTS["review"]["match"])
    seats = matches.Api(marlow).get(f"/matches/{match.id}/review").json()["report"]["seats"]
    assert [[mark["grade"] for mark in seat["marks"]] for seat in seats] == FACTS["review"]["grades"]
    assert matches.browser_of(marlow).get(f"/m/{match.code}/review/").status_code == 200


def the_guest_gets_back_in():
    browser = Client()
    browser.cookies["sessionid"] = FACTS["guest"]["session"]
    assert f"/m/{FACTS['guest']['match']}/" in browser.get("/").text
    match, guest = Match.objects.get(code=FACTS["guest"]["match"]), User.objects.get(kind=User.Kind.GUEST)
    assert matches.allocate(match, guest, 30)


def puzzles_go_on(marlow):
    puzzles.solve(marlow, puzzles.todays("outpost18"))
    attempts = Attempt.objects.filter(user=marlow).order_by("puzzle__game")
    assert list(attempts.values_list("status", "tries")) == [("solved", 1), ("solved", 2)]


def the_ticket_finds_a_rival(tobias):
    newcomer = User.objects.create_user("Wren")
    assert queue.players_of(queue.ask(newcomer, game="outpost18", pace="daily")) == {newcomer, tobias}


def the_series_goes_on(clock, marlow):
    game = Match.objects.get(pk=FACTS["series"])
    while game.status == Status.RUNNING:
        game = series.play_games(clock, game, marlow)
    assert series.champions(game) == ["Marlow"]


def the_league_goes_on(marlow):
    league = Tournament.objects.get(name="Winter league", club__is_private=True)
    assert (league.stage, league.has_ended) == (2, False)
    standings = matches.Api(marlow).get(f"/tournaments/{league.pk}/standings.csv").text
    assert standings.splitlines() == (FOLDER / "standings.csv").read_text("utf-8").splitlines()
    assert tournaments.winners(tournaments.play_out(league)) == ["Marlow"]
