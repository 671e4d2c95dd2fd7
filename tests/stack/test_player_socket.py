"""/ws/me/ against the real server."""

import json
from uuid import uuid4

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.site import allocation, hear

pytestmark = pytest.mark.once

WITHOUT_HINTS = """
from accounts.models import User
from core.live import HUB
from games.services import lobby, play
from games.terms import Terms
HUB.hand_over = lambda hints: None
ann, bob = User.objects.named("{ann}"), User.objects.named("{bob}")
room = lobby.create(host=bob, terms=Terms(game="outpost", auto_start=True))
lobby.join(match_id=room.id, user=ann)
play.resign(match_id=room.id, user=bob)
"""
REVOKE_ONCE_ONLINE = """
from accounts import presence
from accounts.models import User
ann = User.objects.named("{ann}")
assert presence.is_online(ann)
ann.tokens.all().delete()
"""


def socket_of(player):
    return player.site.socket("/ws/me/", additional_headers=player.headers)


def send_move(socket, match, /, *soldiers, **changes):
    move = {"match": match["id"], "decision": match["decision"], "actions": allocation(match, *soldiers)}
    socket.send(json.dumps({"type": "move", **move, **changes}))


def hear_of(socket, kind, condition=lambda match: True):
    return hear(socket, lambda message: message["type"] == kind and condition(message["match"]), 30)["match"]


def test_it_gives_a_snapshot_then_invitations_moves_and_endings(site):
    ann, bob = site.players(2)
    running = site.start_match([ann, bob])
    bob.call("POST", f"/matches/{site.start_match([ann, bob])['id']}/resign", {})
    rooms = [bob.call("POST", "/matches", {"game": "outpost", "auto_start": True}) for _ in range(2)]
    invited = bob.call("POST", f"/matches/{rooms[0]['id']}/invitations", {"name": ann.name})
    with socket_of(ann) as socket:
        snapshot = {"type": "snapshot", "matches": [ann.read(running)], "invitations": [ann.read(invited)]}
        assert hear(socket) == snapshot
        bob.call("POST", f"/matches/{invited['id']}/cancel", {})
        assert hear(socket) == {"type": "gone", "id": invited["id"]}
        bob.call("POST", f"/matches/{rooms[1]['id']}/invitations", {"name": ann.name})
        ann.call("POST", "/matches/join", {"code": hear_of(socket, "invitation")["code"]})
        new = hear_of(socket, "match")
        assert (new["id"], new["status"]) == (rooms[1]["id"], "running")
        bob.allocate(new, 37, 21)
        assert hear_of(socket, "match")["view"]["orders"] == [None, None]
        send_move(socket, new, 5)
        played = hear_of(socket, "match")
        send_move(socket, new, 5)
        assert (played["round"], hear_of(socket, "match")) == (2, played)
        bob.call("POST", f"/matches/{running['id']}/resign", {})
        assert hear_of(socket, "match", lambda match: match["status"] == "finished")["id"] == running["id"]


def test_errors_name_their_match_and_hold_up_no_other_move(site):
    ann, bob, cat = site.players(3)
    ids = {site.start_match([ann, bob])["id"] for _ in range(6)}
    private, unknown = site.start_match([bob, cat], private=True)["id"], str(uuid4())
    with socket_of(ann) as socket:
        matches = hear(socket)["matches"]
        own = matches[0]
        for changes, expected in (
            ({"actions": allocation(own, 101)}, ("too_many_soldiers", own["id"])),
            ({"decision": "old"}, ("stale_decision", own["id"])),
            ({"decision": 7}, ("malformed", own["id"])),
            ({"match": ["x"]}, ("malformed", None)),
            ({"match": private}, ("no_such_match", private)),
            ({"match": unknown}, ("no_such_match", unknown)),
        ):
            send_move(socket, own, **changes)
            error = hear(socket)
            assert (error["code"], error["match"]) == expected
        for match in matches:
            send_move(socket, match, 5)
        answers = [hear_of(socket, "match") for _ in matches]
        assert {match["id"] for match in answers if match["decision"] is None} == ids


def test_it_catches_up_with_no_hint_keeps_its_player_present_and_closes_with_its_token(site):
    ann, bob = site.players(2)
    for headers in ({}, {"Authorization": "Bearer op_wrong"}):
        with pytest.raises(InvalidStatus):
            site.socket("/ws/me/", additional_headers=headers)
    with socket_of(ann) as socket:
        assert hear(socket)["matches"] == []
        site.shell(WITHOUT_HINTS.format(ann=ann.name, bob=bob.name))
        assert hear_of(socket, "match", lambda match: match["status"] == "finished")["result"]
        site.shell(REVOKE_ONCE_ONLINE.format(ann=ann.name))
        with pytest.raises(ConnectionClosed) as closed:
            hear(socket, lambda message: False, 30)
        assert closed.value.rcvd.code == 4401
