"""What an idle socket costs one web process. It reads /proc, so it needs Linux."""

import asyncio
import re
import resource
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.stack import production_site
from tests.support.site import Player, Site

SOCKETS = 5_000


def kilobytes(site: Site) -> int:
    return int(re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{site.web.running.pid}/status").read_text())[0])


async def measure(site: Site, seats: list[tuple[Player, str]]) -> None:
    async def listen(number: int) -> ClientConnection:
        player, match_id = seats[number % len(seats)]
        address = f"{site.url.replace('http', 'ws')}/ws/matches/{match_id}/"
        socket = await connect(address, additional_headers=player.headers, proxy=None, ping_interval=None)
        await socket.recv()
        return socket

    sockets = await asyncio.gather(*map(listen, range(20)))
    before = kilobytes(site)
    for first in range(0, SOCKETS, 20):
        sockets += await asyncio.gather(*map(listen, range(first, first + 20)))
    await asyncio.sleep(6)
    each = (kilobytes(site) - before) * 1.024 / SOCKETS
    await asyncio.gather(*[await socket.ping() for socket in sockets])
    print(f"{SOCKETS:,} idle sockets, all answering: {each:.0f} kB each, on top of {before // 1024} MB")


def main() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with production_site() as (site, _):
        players, seats = site.players(200), []
        for pair in zip(players[::2], players[1::2], strict=True):
            match = site.start_match(pair)
            seats += [(player, match["id"]) for player in pair]
        asyncio.run(measure(site, seats))


if __name__ == "__main__":
    main()
