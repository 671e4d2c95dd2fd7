"""How many people one web process serves at once, under a mixed load, beside the released code.

Every ten seconds, each player saves two drafts, locks in a move and loads one other page. For every two
players, four more tabs lie idle on My matches. Tables are added until the 95th percentile passes the bound.
"""

import asyncio
import random
import resource
import time
from collections.abc import Awaitable

import httpx
import psycopg

from benchmarks.population import fill
from benchmarks.released import both_sites
from benchmarks.stack import percentile, web_cpu_seconds
from benchmarks.tabs import PushedTab, ReleasedTab, Tab
from tests.support.site import Player, Site

BOUND_SECONDS = 0.5
ROUND_SECONDS = 10
IDLE_TABS = 4
FIRST_TABLES, MOST_TABLES, MOST_STEPS = 8, 200, 8
STEP, FIRST_GUESS_OF_CPU = 1.2, 0.7
PAGES = ("/", "/leaderboards/outpost/", "/players/player42/", "/replays/")
# One round of a table, as each action and the seat that takes it. They are evenly spaced in time.
ACTIONS = [(action, seat) for action in ("draft", "page", "draft", "move") for seat in (0, 1)]


class Table:
    """Two players at their boards, and a third person who only has tabs open."""

    def __init__(self, boards: list[Tab], idle: list[Tab]) -> None:
        self.boards, self.tabs = boards, boards + idle
        # Tables begin at different points of a round, so that the load is even. None begins with the last move.
        self.actions_taken = random.randrange(len(ACTIONS) - 1)

    async def play_round(self) -> list[float]:
        """Each action's delay counts from when it was due, so falling behind cannot hide."""
        gap, delays = ROUND_SECONDS / len(ACTIONS), []
        first_due = time.monotonic() + random.uniform(0, gap)
        for number in range(len(ACTIONS)):
            due = first_due + number * gap
            await asyncio.sleep(due - time.monotonic())
            await self._act(*ACTIONS[self.actions_taken % len(ACTIONS)])
            self.actions_taken += 1
            delays.append(time.monotonic() - due)
        return delays

    async def _act(self, action: str, seat: int) -> None:
        board, rival = self.boards[seat], self.boards[1 - seat]
        if action == "page":
            await board.get(random.choice(PAGES))
        elif action == "draft":
            await board.save_draft(1 + self.actions_taken % len(ACTIONS))
        elif seat == 0:
            await board.lock_in(1)
        else:  # The round's last move is done only when the rival has been shown the next round.
            rival.has_new_decision.clear()
            await board.lock_in(1)
            await rival.has_new_decision.wait()


class Load:
    """The tables on one site, and the most of them that it has served within the bound."""

    def __init__(self, site: Site, tab_class: type[Tab]) -> None:
        self.site, self.tab_class = site, tab_class
        site.run("demo", "--size=8")
        self.people = site.players(3 * MOST_TABLES + 1)
        with psycopg.connect(site.database_url, autocommit=True) as db:
            fill(db, self.people.pop().name, 5_000)
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=20)
        self.http = httpx.AsyncClient(base_url=site.url, timeout=60, trust_env=False, limits=limits)
        self.tables: list[Table] = []
        self.next_size, self.capacity, self.has_passed_the_bound = FIRST_TABLES, 0, False

    async def step(self) -> str:
        """Resizes the load, plays one round at every table, and returns a row of the report."""
        while len(self.tables) < self.next_size:
            self.tables.append(await self._new_table())
        while len(self.tables) > self.next_size:
            await asyncio.gather(*(tab.close() for tab in self.tables.pop().tabs))
        tabs = [tab for table in self.tables for tab in table.tabs]
        cpu_before, began = web_cpu_seconds(self.site), time.monotonic()
        work: list[Awaitable] = [table.play_round() for table in self.tables]
        async with asyncio.timeout(6 * ROUND_SECONDS):
            results = await asyncio.gather(*work, *(tab.poll(ROUND_SECONDS) for tab in tabs))
        busy = (web_cpu_seconds(self.site) - cpu_before) / (time.monotonic() - began)
        for tab in tabs:
            tab.raise_if_broken()
        delays = [delay for played in results[: len(work)] for delay in played]
        median, slow = percentile(delays, 0.5), percentile(delays, 0.95)
        self._choose_next_size(is_within_bound=slow <= BOUND_SECONDS, busy=busy)
        return f"{2 * len(self.tables)} | {busy:.0%} | {1000 * median:.0f} | {1000 * slow:.0f}"

    def _choose_next_size(self, *, is_within_bound: bool, busy: float) -> None:
        """It jumps to most of a core, then steps up or down by a fifth. A size of 0 ends the search."""
        size = len(self.tables)
        if is_within_bound:
            self.capacity = size
            larger = min(MOST_TABLES, round(size * max(STEP, FIRST_GUESS_OF_CPU / busy)))
            self.next_size = 0 if self.has_passed_the_bound or larger == size else larger
        else:
            self.has_passed_the_bound = True
            smaller = int(size / STEP)
            self.next_size = smaller if smaller > self.capacity else 0

    async def _new_table(self) -> Table:
        *players, bystander = (self.people.pop() for _ in range(3))
        match = await asyncio.to_thread(self.site.start_match, players, turn_seconds=300)
        boards = [tab for player in players for tab in await self._open(player, f"/m/{match['code']}/", 1)]
        if not self.tables:  # The first drawing of a page also loads its templates.
            await asyncio.gather(*map(boards[0].get, PAGES))
        return Table(boards, await self._open(bystander, "/", IDLE_TABS))

    async def _open(self, player: Player, path: str, count: int) -> list[Tab]:
        tabs = [self.tab_class(self.http, player, path) for _ in range(count)]
        page = await tabs[0].get(path)
        await asyncio.gather(*(tab.open(page) for tab in tabs))
        return tabs

    async def close(self) -> None:
        await asyncio.gather(*(tab.close() for table in self.tables for tab in table.tabs))
        await self.http.aclose()


async def measure(loads: dict[str, Load]) -> None:
    print("| Code | Players at once | Web CPU | Median, ms | 95th percentile |")
    for _ in range(MOST_STEPS):  # The sites take turns, so that a slow spell falls on both alike.
        for code, load in loads.items():
            if load.next_size:
                print(f"| {code} | {await load.step()} |", flush=True)
    for code, load in loads.items():
        await load.close()
        at_least = "" if load.has_passed_the_bound and not load.next_size else "at least "
        print(
            f"Capacity, {code}: {at_least}{2 * load.capacity} players and {IDLE_TABS * load.capacity} idle tabs"
        )


def main() -> None:
    random.seed(1)
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with both_sites() as sites:
        loads = {
            "released": Load(sites["released"], ReleasedTab),
            "current": Load(sites["current"], PushedTab),
        }
        asyncio.run(measure(loads))


if __name__ == "__main__":
    main()
