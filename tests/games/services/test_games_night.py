"""A room whose host has no seat, and the rooms that follow it."""

import pytest

from core import limits, regions
from core.refusals import Illegal, NotAllowed, NotNow, TooMany
from games.models import Match, Status
from games.reading import lists
from games.services import audit, lobby, operator, play, rematches
from games.terms import Terms
from operations import player_data
from tests.support.matches import Api, browser_of, fresh, look
from tests.support.nights import end_night, open_night, start_night


def names(match):
    return sorted(seat.name for seat in look(match).seats)


def test_the_api_seats_the_host_unless_asked_not_to(ann, bob):
    usual = Api(ann).post("/matches", {"game": "outpost"}).json()
    assert (usual["seat"], usual["host"], usual["games_night"]) == (0, "Ann", False)
    night = Api(ann).post("/matches", {"game": "outpost", "games_night": True, "private": True}).json()
    assert (night["seat"], night["seats"], night["host"], night["games_night"]) == (None, [], "Ann", True)

    path = f"/matches/{night['id']}"
    assert (Api(bob).get(path).status_code, Api(ann).get(path).status_code) == (404, 200)
    assert night["id"] in [match["id"] for match in Api(ann).get("/matches?mine=true").json()["items"]]
    Api(ann).post(f"{path}/bots", {"level": "recruit"})
    Api(bob).post("/matches/join", {"code": night["code"]})
    started = Api(ann).post(f"{path}/start").json()
    assert (started["status"], started["seat"], started["decision"]) == ("running", None, None)


def test_the_form_opens_a_room_that_the_host_finds_at_home_and_can_change(ann):
    browser, form = browser_of(ann), {"game": "outpost18", "seats": 2, "turn_seconds": 60}
    browser.post("/play/new/", {**form, "games_night": "on"})
    room = Match.objects.get()
    assert (names(room), audit.inspect(room.id)) == ([], [])
    assert room.get_absolute_url() in browser.get("/").text
    changed = {**form, "game": "outpost", "seats": 6, "outpost-soldiers": 50}
    browser.post(f"{room.get_absolute_url()}settings/", changed)
    assert (fresh(room).night_seats, names(room)) == (6, [])


def test_the_hosts_lists_follow_the_match_to_its_end(ann, bob, cat):
    def stamp():
        return regions.current_stamps([regions.Watch("mine", "", ann.pk)])

    before, room = stamp(), open_night(ann, private=True)
    assert stamp() != before
    assert [(match.id, match.host.is_you) for match in lists.my_matches(ann).rooms] == [(room.id, True)]
    over = end_night(ann, bob, cat, private=True)
    assert [match.id for match in lists.my_matches(ann).ended] == list(lists.finished_ids(ann)) == [over.id]
    assert {match["code"] for match in player_data.all_data(ann)["matches"]} == {room.code, over.code}


def test_an_invitation_to_an_empty_room_names_its_host(ann, bob):
    lobby.invite(match_id=open_night(ann).id, host=ann, name="Bob")
    assert "Outpost with Ann" in browser_of(bob).get("/inbox/").text


def test_the_room_outlasts_its_guests_and_the_hosts_own_seat(ann, bob):
    room = open_night(ann, bob, ann)
    lobby.leave(match_id=room.id, user=bob)
    lobby.leave(match_id=room.id, user=ann)
    lobby.leave(match_id=room.id, user=ann)
    assert (fresh(room).status, fresh(room).host, names(room)) == (Status.OPEN, ann, [])
    with pytest.raises(Illegal, match="Take a seat"):
        lobby.invite(match_id=room.id, host=ann, name="Ann")


def test_bots_alone_do_not_start(ann):
    room = open_night(ann, seats=2, auto_start=True)
    for _ in range(2):
        lobby.add_bot(match_id=room.id, host=ann, level="recruit")
    with pytest.raises(NotNow, match="at least one person"):
        lobby.start(match_id=room.id, host=ann)
    assert fresh(room).status == Status.OPEN


def test_blocks_and_the_limit_on_open_rooms_hold(settings, ann, bob):
    settings.RATE_LIMITS = True
    ann.blocked.add(bob)
    rooms = [open_night(ann) for _ in range(limits.OPEN_ROOMS.most)]
    with pytest.raises(NotAllowed, match="not playing with you"):
        lobby.join(match_id=rooms[0].id, user=bob)
    with pytest.raises(TooMany):
        open_night(ann)


def test_an_empty_room_expires_and_its_host_is_told(clock, ann):
    room = open_night(ann)
    clock.sweep_after(hours=2, seconds=1)
    assert (fresh(room).ending, [notice.kind for notice in ann.notices.all()]) == ("expired", ["room_closed"])


@pytest.mark.parametrize("remove", [player_data.delete_account, lambda user: operator.ban(user=user)])
def test_a_departed_hosts_rooms_pass_on_or_close_and_the_matches_go_on(ann, bob, cat, remove):
    empty, joined, running = open_night(ann), open_night(ann, bob), start_night(ann, bob, cat)
    remove(ann)
    assert (fresh(empty).status, fresh(joined).host) == (Status.CANCELLED, bob)
    play.resign(match_id=running.id, user=cat)
    again = rematches.ask(match_id=running.id, user=cat)
    assert (again.host, again.is_games_night) == (cat, False)


def test_the_host_plays_again_without_a_seat_and_twice_is_once(ann, bob, cat):
    over = end_night(ann, bob, cat, seats=2, private=True)
    room = rematches.ask(match_id=over.id, user=ann)
    assert rematches.ask(match_id=over.id, user=ann) == room
    assert (names(room), room.private, set(lists.invited(look(room)))) == ([], True, {bob, cat})
    for player in (bob, cat):
        rematches.ask(match_id=over.id, user=player)
    assert (fresh(room).status, names(room)) == (Status.RUNNING, ["Bob", "Cat"])


def test_the_players_go_on_with_the_night_by_themselves_and_a_latecomer_gets_in(ann, bob, cat, dan):
    over = end_night(ann, bob, cat, seats=5)
    room = rematches.ask(match_id=over.id, user=cat)
    assert (room.host, room.seat_count, names(room), lists.invited(look(room))) == (ann, 5, ["Cat"], [bob])
    lobby.join(match_id=room.id, user=dan)
    with pytest.raises(NotAllowed, match="Only the host"):
        lobby.start(match_id=room.id, host=dan)
    lobby.start(match_id=room.id, host=cat)
    assert (fresh(room).status, names(room)) == (Status.RUNNING, ["Cat", "Dan"])


def test_a_guest_cannot_start_the_nights_first_room(ann, bob, cat):
    with pytest.raises(NotAllowed, match="Only the host"):
        lobby.start(match_id=open_night(ann, bob, cat).id, host=bob)


@pytest.mark.parametrize("why", ["cancelled", "late", "blocked"])
def test_no_room_is_opened_in_the_name_of_a_host_who_has_finished(clock, ann, bob, cat, why):
    over = end_night(ann, bob, cat)
    if why == "cancelled":
        lobby.cancel(match_id=rematches.ask(match_id=over.id, user=bob).id, host=ann)
    elif why == "late":
        clock.advance(hours=2)
    else:
        ann.blocked.add(bob)
    assert rematches.ask(match_id=over.id, user=bob).host == bob


def test_a_removed_player_stays_out_of_the_next_room_and_a_spectator_cannot_ask_for_it(ann, bob, cat, dan):
    match = lobby.create(host=ann, terms=Terms(game="outpost", seats=4), games_night=True)
    for player in (dan, bob, cat):
        lobby.join(match_id=match.id, user=player)
    lobby.remove(match_id=match.id, host=ann, seat_id=match.seats.get(user=dan).pk)
    lobby.start(match_id=match.id, host=ann)
    play.resign(match_id=match.id, user=cat)
    with pytest.raises(NotAllowed, match="not playing"):
        rematches.ask(match_id=match.id, user=dan)
    with pytest.raises(NotAllowed, match="removed you"):
        lobby.join(match_id=rematches.ask(match_id=match.id, user=ann).id, user=dan)
