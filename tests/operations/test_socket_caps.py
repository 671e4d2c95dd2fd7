import asyncio
from dataclasses import replace

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator

from accounts.sockets.handshake import network_of
from accounts.sockets.tabs import TabSocket
from core import limits


@pytest.fixture(autouse=True)
def low_caps(monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_OF_AN_ADDRESS", replace(limits.SOCKETS_OF_AN_ADDRESS, most=2))
    monkeypatch.setattr(limits, "SOCKETS_WITH_NO_ACCOUNT", replace(limits.SOCKETS_WITH_NO_ACCOUNT, most=3))


def socket_from(address, forwarded=None):
    """It calls the consumer directly, so the address is only a label."""
    headers = [(b"x-forwarded-for", forwarded.encode())] if forwarded else []
    socket = WebsocketCommunicator(TabSocket.as_asgi(), "/ws/site/", headers)
    socket.scope["client"] = [address, 1]
    return socket


async def accepted(sockets):
    return sum(is_open for is_open, _ in await asyncio.gather(*(socket.connect(30) for socket in sockets)))


@pytest.mark.django_db(transaction=True)
def test_sockets_with_no_account_are_capped_by_address_and_in_all_until_they_close():
    async def open_and_close():
        first, second = ([socket_from(address) for _ in range(5)] for address in ("192.0.2.1", "192.0.2.2"))
        counts = [await accepted(first), await accepted(second)]
        for socket in first + second:
            await socket.disconnect(timeout=30)
        return counts

    assert [async_to_sync(open_and_close)() for _ in range(2)] == [[2, 1], [2, 1]]


@pytest.mark.parametrize(
    ("proxies", "forwarded", "network"),
    [
        (0, "198.51.100.7", "192.0.2.1"),
        (1, "203.0.113.9, 198.51.100.7", "198.51.100.7"),
        (1, "2001:db8::1:2", "2001:db8::/64"),
        (1, "::ffff:198.51.100.7", "198.51.100.7"),
    ],
)
def test_a_sockets_address_follows_the_proxy_setting(settings, proxies, forwarded, network):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    assert network_of(socket_from("192.0.2.1", forwarded).scope) == network
