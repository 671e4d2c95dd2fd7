"""Whom each socket lets in, and when /ws/me/ turns its player out. The consumers are called directly."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.db import connections

from accounts import security
from core import background, limits
from core.live import HUB
from games.api import player_socket
from games.services import operator
from operations.player_data import delete_account
from outpost_site.asgi import sockets
from tests.support.clubs import club_room, new_club
from tests.support.matches import Api, allocation, browser_of, seat, start
from tests.support.roles import INSIDERS, ROLES, cast

pytestmark = [pytest.mark.once, pytest.mark.django_db(transaction=True)]
PATIENCE = 30


@pytest.fixture(autouse=True)
def fresh_process(monkeypatch):
    """Each test has an event loop and a thread of its own. With no heartbeat, only a hint closes a socket."""
    monkeypatch.setattr(HUB, "_receiving", None)
    monkeypatch.setattr(HUB, "_sending", None)
    monkeypatch.setattr(player_socket, "HEARTBEAT_SECONDS", 3600)
    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr(background, "_threads", thread)
        yield
        thread.submit(connections.close_all).result()


def cookie_of(user):
    return [(b"cookie", f"sessionid={browser_of(user).session.session_key}".encode())] if user else []


def token_of(user):
    return [(b"authorization", Api(user).headers["Authorization"].encode())]


def socket(path, headers):
    communicator = WebsocketCommunicator(URLRouter(sockets), path, headers)
    communicator.scope["client"] = ["127.0.0.1", 1]
    return communicator


async def opens(path, headers):
    attempt = socket(path, headers)
    is_open, _ = await attempt.connect(PATIENCE)
    await attempt.disconnect(timeout=PATIENCE)
    return is_open


async def following(headers):
    mine = socket("/ws/me/", headers)
    await mine.connect(PATIENCE)
    assert (await mine.receive_json_from(PATIENCE))["type"] == "snapshot"
    return mine


def test_each_socket_lets_in_only_its_audience():
    users = cast()
    club = new_club(users["organiser"], users["member"], users["banned"], private=True)
    public, hidden = start(users["organiser"], users["member"]), club_room(club, users["organiser"])
    cookies = {role: cookie_of(user) for role, user in users.items()}
    tokens = {role: token_of(user) for role, user in users.items() if role not in ("visitor", "guest")}
    operator.ban(user=users["banned"])
    audiences = {
        "/ws/site/": set(ROLES),
        "/ws/me/": set(ROLES) - {"visitor", "banned"},
        f"/ws/matches/{public.id}/": set(ROLES),
        f"/ws/matches/{hidden.id}/?code={hidden.code}": INSIDERS,
        "/ws/other/": set(),
    }
    assert len(audiences) == len(sockets) + 1

    @async_to_sync
    async def let_in(credentials):
        return {
            path: {role for role, headers in credentials.items() if await opens(path, headers)}
            for path in audiences
        }

    assert let_in(cookies) == audiences
    # A banned player's browser is a visitor's, but their token is an error.
    assert let_in(tokens) == {path: roles & tokens.keys() - {"banned"} for path, roles in audiences.items()}


@pytest.mark.parametrize(
    ("credentials_of", "end"),
    [
        (token_of, lambda user: operator.ban(user=user)),
        (cookie_of, lambda user: operator.ban(user=user)),
        (token_of, lambda user: user.tokens.all().delete()),
        (cookie_of, lambda user: security.end_all_access(user=user)),
        (token_of, delete_account),
        (cookie_of, delete_account),
    ],
    ids=[
        "ban, token",
        "ban, cookie",
        "revoked token",
        "password reset",
        "deletion, token",
        "deletion, cookie",
    ],
)
def test_a_players_socket_closes_with_their_access_and_does_not_open_again(ann, credentials_of, end):
    headers = credentials_of(ann)

    @async_to_sync
    async def ending():
        mine = await following(headers)
        await sync_to_async(end)(ann)
        last = await mine.receive_output(PATIENCE)
        await mine.disconnect(timeout=PATIENCE)
        return last["type"], last["code"], await opens("/ws/me/", headers)

    assert ending() == ("websocket.close", 4401, False)


def test_a_players_sockets_of_every_kind_share_one_cap_until_they_close(monkeypatch, ann, bob):
    monkeypatch.setattr(limits, "SOCKETS", replace(limits.SOCKETS, most=1))
    own, others = token_of(ann), token_of(bob)

    @async_to_sync
    async def attempts():
        first = await following(own)
        while_open = [
            await opens("/ws/me/", own),
            await opens("/ws/site/", own),
            await opens("/ws/me/", others),
        ]
        await first.disconnect(timeout=PATIENCE)
        return while_open, await opens("/ws/me/", own)

    assert attempts() == ([False, False, True], True)


def test_moves_over_a_players_socket_count_against_their_limit(monkeypatch, ann, bob):
    match, headers = start(ann, bob), token_of(ann)
    move = {"match": str(match.id), "decision": seat(match, ann).decision, "actions": allocation(match, 5)}
    monkeypatch.setattr(limits, "MOVES", replace(limits.MOVES, most=0))

    @async_to_sync
    async def answer():
        mine = await following(headers)
        await mine.send_json_to({"type": "move", **move})
        refusal = await mine.receive_json_from(PATIENCE)
        await mine.disconnect(timeout=PATIENCE)
        return refusal["code"], refusal["match"]

    assert (answer(), match.moves.count()) == (("too_many_moves", move["match"]), 0)
