"""What players and strangers see of a tournament."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from clubs.models import Entrant, Tournament
from clubs.tournament_pages.view import View
from clubs.tournaments import organising
from core.regions import Watch, current_stamps
from games.services import operator
from moderation.models import Report
from tests.support.clubs import new_club
from tests.support.guests import guests, new_guest
from tests.support.matches import allocate, browser_of, draft, seat
from tests.support.series import win
from tests.support.tournaments import (
    begin,
    entrant,
    game_at,
    people,
    play_out,
    play_stage,
    run,
    run_at,
    set_up,
    table_of,
)

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("clock"), pytest.mark.once]


def page(user, tournament, path=""):
    response = browser_of(user).get(tournament.get_absolute_url() + path)
    assert response.status_code == 200
    return response.text


def words(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def stamp(user, tournament, **view):
    watch = Watch("tournament", View(tournament.pk, **view).key, user and user.pk)
    return current_stamps([watch])[watch]


def test_the_page_says_how_long_it_can_take_and_a_press_enters(ann, bob):
    tournament = set_up(ann, stages=3, stage_seconds=86400)
    assert "At most 3 stages, and over by Thursday 14 January 2027." in words(page(bob, tournament))
    for _ in range(2):
        answer = browser_of(bob).post(f"{tournament.get_absolute_url()}join/", follow=True)
    assert "You are in" in answer.text
    assert tournament.entrants.count() == 1


def test_an_open_page_follows_an_entrants_new_name(ann, bob, cat, django_capture_on_commit_callbacks):
    tournament = begin(ann, ann, bob, cat, stages=3)
    assert "Robert" not in page(None, tournament)
    before = stamp(None, tournament)
    with django_capture_on_commit_callbacks(execute=True):
        browser_of(bob).post("/settings/", {"username": "Robert", "time_zone": "UTC"})
    assert stamp(None, tournament) != before
    assert "Robert" in page(None, tournament)


def test_a_visitor_enters_by_name_and_a_refused_one_leaves_no_guest(client, ann):
    rated, unrated = set_up(ann, terms={"rated": True}), set_up(ann)
    assert "Sign up and enter" in page(None, rated)
    refused = client.post(f"{rated.get_absolute_url()}join/", {"name": "Zoe"}, follow=True)
    assert "not for guests" in refused.text
    assert not User.objects.named("Zoe")
    assert (
        "You are in" in client.post(f"{unrated.get_absolute_url()}join/", {"name": "Zoe"}, follow=True).text
    )


def test_withdrawing_asks_first_and_the_page_then_offers_the_way_back(ann, bob, cat):
    tournament = begin(ann, ann, bob, cat, stages=3)
    resting = next(one for one in (ann, bob, cat) if not table_of(tournament, one).match_id)
    assert "You have a bye in this stage." in page(resting, tournament)
    assert "Withdraw from this tournament?" in page(resting, tournament, "withdraw/")
    assert entrant(tournament, resting).is_in
    browser = browser_of(resting)
    assert (
        "You can still come back"
        in browser.post(f"{tournament.get_absolute_url()}withdraw/", follow=True).text
    )
    browser.post(f"{tournament.get_absolute_url()}join/")
    assert entrant(tournament, resting).is_in


def test_a_live_stage_asks_for_a_check_in(clock, ann, bob, cat):
    tournament = set_up(ann, bob, cat, terms={"turn_seconds": 60})
    tournament = run_at(clock, tournament.starts_at - timedelta(minutes=5), tournament)
    assert "Are you here?" in (before := page(bob, tournament))
    assert f"attending:{tournament.live_group}" in before
    assert (
        "You are checked in"
        in browser_of(bob).post(f"{tournament.get_absolute_url()}check-in/", follow=True).text
    )


def test_my_match_comes_first_and_its_board_and_result_lead_back(ann, bob, cat):
    tournament = begin(cat, ann, bob)
    game, html = game_at(tournament, ann), page(ann, tournament)
    assert html.index("Your move, round 1") < html.index(game.get_absolute_url()) < html.index("Standings")
    board = browser_of(ann).get(game.get_absolute_url()).text
    assert "Winter league · Stage 1" in words(board)
    win(game, ann)
    result = browser_of(ann).get(game.get_absolute_url()).text
    assert f'href="{tournament.get_absolute_url()}">Back to the tournament' in result
    assert "Winter league" in browser_of(ann).get("/").text


def test_each_outcome_has_its_rule_and_each_tie_break_its_sum(clock, ann):
    players = people(4)
    tournament = play_stage(begin(ann, *players, stages=2))
    assert "Ended by resignation." in page(None, tournament, "?stage=1")
    tournament = run_at(clock, tournament.stages.last().ends_at + timedelta(minutes=2), tournament)
    assert "Unfinished when the stage ended" in page(None, tournament)
    record = words(page(None, tournament, "players/1/"))
    assert "Stage Rival Rival’s points 1 p3 0.5 2 p2 1.5 Tie-break 2" in record
    assert "so the place is shared." in record


def test_a_cross_table_and_a_bracket_link_to_their_matches(ann):
    tournament = play_out(begin(ann, *people(3), format="round_robin", final=2))
    assert "p1 wins" in page(None, tournament)
    cross = page(None, tournament, "cross-table/")
    assert "1 p1 1 1 3 2 p2 0 1 2 3 p3 0 0 1" in words(cross)
    assert "Final 1 p1 1 Won 2 p2 0" in words(page(None, tournament, "bracket/"))
    link = re.search(r'href="([^"]+/tables/\d+/)"', cross)[1]
    assert browser_of(None).get(link).url.startswith("/m/")


def test_a_private_clubs_tournament_is_in_no_page_of_a_stranger(ann, bob, cat):
    tournament = begin(ann, ann, bob, club=new_club(ann, bob, private=True))
    table = tournament.tables.get().pk
    paths = (
        "",
        "cross-table/",
        "bracket/",
        "log/",
        "screen/",
        "standings.csv",
        "players/1/",
        f"tables/{table}/",
    )
    for path in paths:
        address = tournament.get_absolute_url() + path
        assert browser_of(bob).get(address, follow=True).status_code == 200
        assert {browser_of(who).get(address).status_code for who in (cat, None)} == {404}
    for path in ("organise/", "withdraw/", "join/", "check-in/", f"tables/{table}/correct/"):
        assert browser_of(cat).post(tournament.get_absolute_url() + path).status_code == 404
    listed = "/tournaments/?status=running"
    assert "Winter league" in browser_of(bob).get(listed).text
    assert "Winter league" not in browser_of(cat).get(listed).text


def test_the_code_of_a_private_match_shows_only_to_its_players(ann, bob, cat):
    tournament = begin(cat, ann, bob, terms={"private": True})
    code, table = game_at(tournament, ann).code, f"tables/{tournament.tables.get().pk}/"
    assert code in page(ann, tournament)
    assert code not in page(cat, tournament)
    assert browser_of(cat).get(tournament.get_absolute_url() + table).status_code == 404


def test_an_organisers_pages_do_not_change_with_a_secret(ann, bob, cat):
    tournament = begin(cat, ann, bob)
    game = game_at(tournament, ann)

    def all_that_they_see():
        return [
            words(page(cat, tournament, path)) for path in ("", "screen/", "log/", "organise/", "players/1/")
        ]

    before, stamp_before = all_that_they_see(), stamp(cat, tournament)
    draft(game, ann, {"type": "allocate", "soldiers": [37, 0, 0, 0]})
    assert (all_that_they_see(), stamp(cat, tournament)) == (before, stamp_before)
    assert not {game.seed, seat(game, ann).decision} & set(re.findall(r"[\w-]+", page(cat, tournament)))


def test_only_entrants_and_organisers_read_the_log_and_users_text_stays_text(ann, bob, cat):
    tournament = set_up(ann, bob, name="<i>Cup")
    organising.announce(tournament_id=tournament.pk, user=ann, text="<b>Bring a phone")
    assert "Ann created the tournament." in page(bob, tournament, "log/")
    assert "Ann created the tournament." not in page(cat, tournament, "log/")
    for path in ("", "log/", "screen/"):
        html = page(bob, tournament, path)
        assert "&lt;b&gt;Bring a phone" in html
        assert "<i>Cup" not in html


def test_the_pages_outlast_a_deletion_a_void_and_a_cancellation(ann, bob, cat, dan):
    tournament = begin(ann, ann, bob, cat, dan, stages=2)
    operator.void(match_id=game_at(tournament, ann).id)
    Entrant.objects.filter(user=dan).update(user=None)
    tournament = run(tournament)
    assert "Former player" in (html := page(ann, tournament))
    assert "Voided by whoever runs this site" in html
    organising.cancel(tournament_id=tournament.pk, user=ann, reason="Moving office")
    assert "Moving office" in page(None, tournament)
    for path in ("cross-table/", "screen/", "organise/", "?stage=99&page=99&tables=x"):
        page(ann, tournament, path)


def test_the_play_page_offers_one_that_the_reader_can_enter(ann, bob, cat):
    set_up(ann, name="For members", club=new_club(ann))
    set_up(ann, ann, cat, name="Full up", most_players=2)
    set_up(ann, name="Saturday Siege")
    html = browser_of(bob).get("/play/").text
    assert [name for name in Tournament.objects.values_list("name", flat=True) if name in html] == [
        "Saturday Siege"
    ]


def test_a_field_of_200_costs_the_queries_of_a_field_of_4_and_its_page_stays_light(ann):
    everyone = people(200)

    def visit(players):
        tournament, browser, counts = begin(ann, *players, stages=3), browser_of(players[0]), []
        browser.get(tournament.get_absolute_url())
        for path in ("", "cross-table/", "players/1/", "screen/", "log/"):
            with CaptureQueriesContext(connection) as queries:
                assert len(browser.get(tournament.get_absolute_url() + path).content) < 60_000
            counts.append(len(queries))
        return tournament, counts

    (_, small), (large, counts) = visit(everyone[:4]), visit(everyone)
    assert counts == small

    last = everyone[-1]
    assert table_of(large, last).number > 12
    assert 'class="own' in page(last, large)
    watched = [(None, {}), (last, {}), (None, {"tables": 9})]
    before = [stamp(who, large, **view) for who, view in watched]
    allocate(game_at(large, last), last, 10)
    assert [stamp(who, large, **view) != old for (who, view), old in zip(watched, before, strict=True)] == [
        False,
        True,
        True,
    ]


def test_a_players_record_follows_the_moves_at_their_own_table_and_at_no_other(ann):
    players = people(4)
    tournament = begin(ann, *players)
    first, second = (tournament.entrants.get(number=table.players[0]) for table in tournament.tables.all())

    def stamps():
        return [stamp(None, tournament, name="record", entrant=one.number) for one in (first, second)]

    before = stamps()
    allocate(game_at(tournament, second.user), second.user, 1)
    assert [old == new for old, new in zip(before, stamps(), strict=True)] == [True, False]


def test_a_report_of_a_tournament_quotes_its_words_and_is_for_those_who_see_it(clock, ann, bob, cat):
    tournament = set_up(ann, club=new_club(ann, bob, private=True), name="Rude name")
    organising.announce(tournament_id=tournament.pk, user=ann, text="Rude words")
    link = f"/reports/?tournament={tournament.pk}"
    assert [link in browser_of(user).get(tournament.get_absolute_url()).text for user in (ann, bob)] == [
        False,
        True,
    ]
    assert 'value="Ann"' in browser_of(bob).get(link).text
    assert [browser_of(cat).get(path).status_code for path in (link, "/reports/?tournament=x")] == [404, 404]
    browser_of(bob).post(link, {"player": "Ann", "text": "Look"})
    assert Report.objects.get().quoted == "Ann: Rude name\nRude words"


def test_a_stranger_with_the_link_signs_up_joins_a_listed_club_and_enters_in_one_press(ann):
    tournament, browser = set_up(ann, club=(club := new_club(ann))), browser_of(None)
    assert "Times are in UTC. It is for the members of its club. By entering, you join the club." in words(
        page(None, tournament)
    )
    form = {"with_club": "", "name": "", "sign_up": ""}
    sign_up = browser.post(f"{tournament.get_absolute_url()}join/", form).url
    answer = browser.post(sign_up, {"username": "Greta", "password1": "fern and moss 1848"}, follow=True)
    assert "You are in" in answer.text
    assert club.has_member(tournament.entrants.get(user__username="Greta").user)


def test_a_visitor_enters_a_listed_clubs_tournament_by_name_but_not_a_private_ones(ann):
    for is_private, status in ((True, 404), (False, 302)):
        tournament = set_up(ann, club=(club := new_club(ann, private=is_private)))
        form = {"with_club": "", "name": "Zoe"}
        answer = browser_of(None).post(f"{tournament.get_absolute_url()}join/", form)
        assert (answer.status_code, guests().exists()) == (status, not is_private)
    assert club.has_member(tournament.entrants.get(user=guests().get()).user)
    assert "Enter as a guest" in page(None, tournament)


@pytest.mark.parametrize("terms", [{"rated": True}, {"min_reliability": 90}])
def test_a_guest_is_offered_sign_up_wherever_entering_would_be_refused(ann, terms):
    browser, guest = new_guest()
    for club in (None, new_club(ann), new_club(ann, guest)):
        path = set_up(ann, club=club, terms=terms).get_absolute_url()
        assert "Sign up and enter" in browser.get(path).text
        assert "Sign up and enter" not in browser.get(set_up(ann, club=club).get_absolute_url()).text


def test_a_site_without_guests_asks_no_visitor_for_a_name(ann, settings):
    settings.GUESTS, club = False, new_club(ann)
    for path in (set_up(ann, club=club).get_absolute_url(), f"/c/{club.code}/"):
        shown = browser_of(None).get(path).text
        assert "Sign up and" in shown
        assert "as a guest" not in shown


def test_entering_is_no_way_into_a_private_club_or_past_a_block(ann, bob):
    ann.blocked.add(bob)
    for is_private, status in ((True, 404), (False, 302)):
        tournament = set_up(ann, club=(club := new_club(ann, private=is_private)))
        answer = browser_of(bob).post(f"{tournament.get_absolute_url()}join/", {"with_club": ""})
        assert (answer.status_code, club.has_member(bob), tournament.entrants.count()) == (status, False, 0)
