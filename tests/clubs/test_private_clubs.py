"""A private club's matches show to its members without a code, and to nobody else even with one."""

import pytest
from django.db import transaction

from accounts.models import User
from clubs import membership, organising
from clubs.tournaments import entries
from games.models import Match
from games.services import lobby, play, rematches
from games.terms import Terms
from leaderboards import ledger
from notifications.telling import tell
from operations.player_data import delete_account
from tests.games.web.test_live_regions import Tab
from tests.support.clubs import club_match, club_room, new_club
from tests.support.matches import Api, allocate, browser_of, fresh
from tests.support.routes import paths
from tests.support.series import go_on, win
from tests.support.tournaments import begin, play_out, set_up, told

pytestmark = pytest.mark.slow


@pytest.fixture
def club(ann, bob, cat):
    return new_club(ann, bob, cat, private=True)


def remove(club, user):
    membership.remove(club=club, organiser=club.memberships.get(is_organiser=True).user, name=user.username)


def test_a_member_finds_and_watches_matches_until_they_are_removed(club, ann, bob, cat, dan):
    running, over = club_match(club, ann, bob), club_match(club, ann, bob, rated=True)
    play.resign(match_id=over.id, user=bob)
    ledger.count_new_results()

    def shown_to(user):
        browser, api = browser_of(user), Api(user)
        places = {path: browser.get(path) for path in ("/replays/", "/players/Ann/", club.get_absolute_url())}
        places |= {path: api.get(path) for path in ("/matches", f"/clubs/{club.pk}/matches")}
        seen = [over.code in answer.text for answer in places.values()]
        pages = [f"/m/{running.code}/", f"/m/{running.code}/screen/", f"/m/{over.code}/replay/"]
        answers = [*map(browser.get, pages), api.get(f"/matches/{running.id}")]
        return {*seen, *(answer.status_code == 200 for answer in answers)}

    assert [shown_to(user) for user in (cat, dan, None)] == [{True}, {False}, {False}]
    remove(club, cat)
    assert shown_to(cat) == {False}


@pytest.mark.slow
@pytest.mark.sqlite
def test_no_address_tells_a_removed_member_of_the_club_or_its_matches(club, ann, bob, cat):
    running, room, over = club_match(club, ann, bob), club_room(club, ann), club_match(club, ann, bob)
    play.resign(match_id=over.id, user=bob)
    remove(club, cat)
    cat.notices.all().delete()
    browser, api, walked = browser_of(cat), Api(cat), 0
    of_each = [(path, match) for match in (running, room, over) for path in paths(match, ann)]
    for path, match in dict(of_each).items():
        if path == "/accounts/logout/":
            continue
        with transaction.atomic():
            if path.startswith("/api/v1/"):
                route = f"{path.removeprefix('/api/v1')}?code={match.code}"
                answers = [api.get(route), api.post(route)]
            else:
                answers = [browser.get(f"{path}?"), browser.post(path)]
            transaction.set_rollback(True)
        if any(key in path for key in (f"/m/{match.code}", f"/matches/{match.id}", str(club.pk))):
            assert {answer.status_code for answer in answers} <= {302, 404, 405, 422}, path
            walked += 1
        else:
            secrets = [
                club.name,
                club.code,
                *(one.code for one in (running, room, over) if one.code not in path),
            ]
            assert [word for word in secrets for one in answers if word.encode() in one.content] == [], path
    assert walked > 100
    assert api.post("/matches/join", {"code": room.code}).json()["code"] == "no_such_room"


def test_its_tournaments_and_trophies_go_out_of_sight_with_a_removal(clock, club, ann, bob, cat):
    finished = begin(ann, ann, bob, club=club, name="Winter Cup", format="knockout")
    play_out(finished)
    coming = set_up(ann, bob, club=club, name="Spring Cup")
    match = Match.objects.get(tournament_id=finished.pk)

    def shown():
        browser, api = browser_of(cat), Api(cat)
        profiles = browser.get("/players/Ann/").text + browser.get("/players/Bob/").text
        home = browser.get(club.get_absolute_url()).text
        return {
            "trophy": finished.name in profiles,
            "past winners": finished.name in home,
            "club's list": coming.name in home,
            "open for entry": coming.name in browser.get("/clubs/").text,
            "API's list": coming.name in api.get("/tournaments").text,
            "page": browser.get(finished.get_absolute_url()).status_code == 200,
            "spreadsheet": api.get(f"/tournaments/{finished.pk}/standings.csv").status_code == 200,
            "replay": browser.get(f"/m/{match.code}/replay/").status_code == 200,
        }

    assert [place for place, is_shown in shown().items() if not is_shown] == []
    remove(club, cat)
    assert [place for place, is_shown in shown().items() if is_shown] == []


def test_a_player_who_withdrew_and_was_then_removed_is_not_told_the_result(clock, club, ann, bob, cat):
    tournament = begin(ann, ann, bob, cat, club=club, stages=1)
    for user in (bob, cat):
        entries.withdraw(tournament_id=tournament.pk, user=user)
    remove(club, cat)
    play_out(tournament)
    assert [len(told(user, "result")) for user in (bob, cat)] == [1, 0]


def test_a_removed_player_loses_the_notices_of_this_clubs_tournaments_alone(clock, club, ann, bob, cat):
    begin(ann, ann, bob, cat, club=club, name="Winter Cup")
    begin(ann, ann, bob, cat, name="Open Cup")

    def cups(user):
        shown = tell(list(user.notices.filter(kind__startswith="tournament_")), user)
        return {name for name in ("Winter Cup", "Open Cup") if any(name in one.about for one in shown)}

    assert cups(cat) == {"Winter Cup", "Open Cup"}
    remove(club, cat)
    assert cups(cat) == {"Open Cup"}
    assert cups(bob) == {"Winter Cup", "Open Cup"}


def test_open_pages_get_nothing_more_after_a_removal(club, ann, bob, cat):
    match = club_match(club, ann, bob)
    tabs = [
        Tab(cat, path) for path in (f"/m/{match.code}/", f"/m/{match.code}/screen/", club.get_absolute_url())
    ]
    allocate(match, ann, 1)
    assert "match" in tabs[0].news()
    remove(club, cat)
    allocate(match, bob, 1)
    assert [tab.ask().json()["code"] for tab in tabs] == ["page_expired"] * 3


def test_a_removed_player_loses_open_rooms_but_finishes_their_match(club, ann, bob, cat):
    running, hosted = club_match(club, ann, bob), club_room(club, bob, cat, seats=3)
    night, invited = club_room(club, bob, games_night=True), club_room(club, cat)
    Api(cat).post(f"/matches/{invited.id}/invitations", {"name": "Bob"})
    assert bob.invitations.exists()
    remove(club, bob)
    assert (fresh(hosted).host, fresh(night).status, bob.invitations.count()) == (cat, "cancelled", 0)
    assert browser_of(bob).get(hosted.get_absolute_url()).status_code == 404
    assert browser_of(bob).get(running.get_absolute_url()).status_code == 200
    assert Api(bob).post(f"/matches/{running.id}/resign").json()["status"] == "finished"
    assert (
        Api(cat).post(f"/matches/{invited.id}/invitations", {"name": "Bob"}).json()["code"] == "members_only"
    )


def test_a_host_cannot_make_the_room_public(club, ann):
    room = club_room(club, ann, private=False)
    lobby.change_terms(match_id=room.id, host=ann, terms=Terms(game="outpost18", private=False))
    assert Match.objects.filter(private=True, members_only=True, game="outpost18").count() == 1


def test_later_games_and_rematches_stay_in_the_club(clock, club, ann, bob, cat, dan):
    first = club_match(club, ann, bob, first_to=2)
    win(first, ann)
    second = go_on(clock, first)
    win(second, ann)
    again = rematches.ask(match_id=second.id, user=bob)
    for match in (second, again):
        assert [
            Api(user).get(f"/matches/{match.id}?code={first.code}").status_code for user in (cat, dan)
        ] == [200, 404]


def test_a_rematch_lets_no_former_member_back_in(club, ann, bob):
    match = club_match(club, ann, bob)
    play.resign(match_id=match.id, user=bob)
    remove(club, bob)
    in_the_club = rematches.ask(match_id=match.id, user=ann)
    assert (in_the_club.club, bob.invitations.count()) == (club.for_matches, 0)
    assert in_the_club.code not in browser_of(bob).get(match.get_absolute_url()).text
    outside = rematches.ask(match_id=match.id, user=bob)
    assert (outside.club, outside.private, in_the_club.seats.count()) == (None, True, 1)


def test_old_notices_tell_a_former_member_nothing_new(club, ann, bob, cat):
    club_match(club, ann, bob)
    room = club_room(club, ann, seats=3)
    Api(ann).post(f"/matches/{room.id}/invitations", {"name": "Bob"})
    membership.add_organiser(club=club, organiser=ann, name="Bob")
    membership.remove(club=club, organiser=ann, name="Bob")

    def subjects():
        return {one.about.strip("\u2068\u2069") for one in tell(list(bob.notices.all()), bob)}

    lobby.join(match_id=room.id, user=cat)
    assert subjects() == {"Outpost with Ann", club.name}
    organising.describe(club=club, organiser=ann, name="Secret", description="")
    assert subjects() == {"Outpost with Ann"}


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_club_that_closes_by_itself_closes_its_rooms(ann, is_deleted, django_capture_on_commit_callbacks):
    guest = User.objects.create_user("Visitor", kind=User.Kind.GUEST)
    club = new_club(ann, guest, private=True)
    room = club_room(club, guest)
    with django_capture_on_commit_callbacks(execute=True):
        if is_deleted:
            delete_account(ann)
        else:
            membership.leave(club=club, user=ann)
    assert fresh(room).status == "cancelled"
