import json
import re
import time

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from tests.support.site import Site, allocation, hear


def cookie(player):
    return {"Cookie": f"sessionid={player.session}"}


def send_move(socket, match, *soldiers):
    socket.send(
        json.dumps({"type": "move", "decision": match["decision"], "actions": allocation(match, *soldiers)})
    )


def test_a_move_over_the_socket_reaches_rivals_and_spectators_without_its_numbers(site):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    with (
        ann.socket(match) as mover,
        bob.socket(match) as rival,
        site.socket(f"/ws/matches/{match['id']}/") as watcher,
    ):
        before = [hear(socket)["match"] for socket in (mover, rival, watcher)]
        assert before[1] == bob.read(match)
        send_move(mover, before[0], 37, 21, 42)
        mine, *others = (hear(socket)["match"] for socket in (mover, rival, watcher))
        assert mine["view"]["orders"][mine["seat"]] == [37, 21, 42, 0]
        assert others == [bob.read(match), site.http.get(f"/api/v1/matches/{match['id']}").json()]
        assert all(
            other["view"]["orders"] == [None, None] and other["view"]["locked"][mine["seat"]]
            for other in others
        )
        send_move(mover, before[0], 37, 21, 42)
        assert hear(mover)["match"] == mine


def test_a_member_who_is_removed_from_a_private_club_hears_no_further_move(site):
    ann, bob, cat = site.players(3)
    club = ann.call("POST", "/clubs", {"name": "Harbour Guard", "private": True})
    for member in (bob, cat):
        member.call("POST", "/clubs/join", {"code": club["code"]})
    match = site.start_match([ann, bob], club=club["id"])
    with cat.socket(match) as watcher:
        assert hear(watcher)["match"]["club"] == club["id"]
        ann.call("DELETE", f"/clubs/{club['id']}/members/{cat.name}")
        ann.allocate(match, 1)
        with pytest.raises(ConnectionClosed):
            hear(watcher)


def test_a_bad_message_gets_its_cause_and_the_socket_lives_on(site):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    with ann.socket(match) as socket:
        hear(socket)
        for message in ("{", "[]", b"\xff", '{"type": "dance"}', '{"type": "move"}'):
            socket.send(message)
            assert hear(socket)["status"] == 422
        send_move(socket, match, 101)
        assert "1 too many" in hear(socket)["detail"]


def test_handshakes_from_other_sites_with_wrong_tokens_or_for_private_matches_are_refused(site):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob], private=True)
    path = f"/ws/matches/{match['id']}/"
    for where, options in (
        (path, {"additional_headers": cookie(ann), "origin": "https://elsewhere.example"}),
        (f"{path}?code={match['code']}", {"additional_headers": {"Authorization": "Bearer wrong"}}),
        (path, {}),
        ("/ws/nothing/", {}),
    ):
        with pytest.raises(InvalidStatus, match="403"), site.socket(where, **options):
            pass
    with site.socket(path, additional_headers=cookie(ann), origin=site.url) as socket:
        assert hear(socket)["match"]["decision"] == match["decision"]


def test_signing_out_closes_that_sessions_sockets_and_no_others(site):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    with (
        site.socket(f"/ws/matches/{match['id']}/", additional_headers=cookie(ann)) as page,
        ann.socket(match) as program,
    ):
        hear(page)
        form = site.http.get("/accounts/logout/", headers=cookie(ann))
        headers = {"Cookie": f"{cookie(ann)['Cookie']}; csrftoken={form.cookies['csrftoken']}"}
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', form.text)[1]
        site.http.post("/accounts/logout/", data={"csrfmiddlewaretoken": token}, headers=headers)
        with pytest.raises(ConnectionClosed, match="4401"):
            hear(page)
        bob.allocate(match, 1)
        assert hear(program, lambda message: any(message["match"]["view"]["locked"]))


def test_a_socket_catches_up_on_a_change_whose_hint_was_lost(site):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    with ann.socket(match) as socket:
        hear(socket)
        site.shell(
            f"from games.models import Match; Match.objects.filter(pk='{match['id']}').update(version=99)"
        )
        assert hear(socket)["match"]["version"] == 99


def test_a_socket_that_closes_while_it_is_being_answered_logs_no_error(site):
    for _ in range(20):
        with site.socket("/ws/site/", max_queue=None) as socket:
            socket.socket.sendall(Frame(Opcode.TEXT, b'{"type": "ping"}').serialize(mask=True) * 500)
            hear(socket)
    time.sleep(1.5)  # Daphne looks for failed consumers once a second.
    assert "Traceback" not in site.logs()


@pytest.mark.once
def test_a_move_is_taken_after_the_database_has_dropped_its_connections(tmp_path, production_database):
    with Site(tmp_path, production_database) as site:
        ann, bob = site.players(2)
        match = site.start_match([ann, bob])
        with ann.socket(match) as socket, psycopg.connect(production_database) as database:
            hear(socket)
            database.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
            send_move(socket, match, 1)
            assert hear(socket)["type"] == "match"
