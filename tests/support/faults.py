"""Playing matches on two web processes and two workers through one fault after another.

About half the matches send their moves over sockets. Each part of the stack is killed in turn, also in the
middle of a shared transaction, between two games of a series and as a tournament's stages turn over. The
database refuses to store moves, and the clock is stepped.
"""

import asyncio
import json
import random
import time
from contextlib import ExitStack, suppress

import httpx
import psycopg
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from tests.support.breaking import (
    SteppedClock,
    refused_writes,
    stopped_shared_transaction,
    stopped_start_of_next_game,
    stopped_start_of_stage,
)
from tests.support.servers import Web, Worker, wait_for
from tests.support.site import Site, allocation, hear

CLOCK = 300
# Shorter than the long outage, so these matches are missed unless the time is given back.
WITNESS_CLOCK, LONG_OUTAGE = 25, 28
HOUR = 3600
# Long enough to save two plans in, and short enough to wait for.
SHORT_CLOCK = 15
# Of three moves that are sent at once, at least two share a transaction.
SHARERS = 3
# One match in this many opens a live series, which is given up in its second game.
SERIES_EVERY = 6
# The tournament is a Swiss in which everyone can meet everyone once.
ENTRANTS, STAGES = 4, 3


class FaultRun:
    def __init__(self, folder, postgres, *, matches, laps, long_outage=False, clock_step=False):
        self.folder, self.postgres = folder, postgres
        self.size, self.laps, self.long_outage = matches, laps, long_outage
        self.acknowledged, self.heard, self.kills, self.is_calm = [], {}, 0, False
        self.time_outs = self.socket_moves = self.shared_kills = self.series_kills = self.stage_kills = 0
        self.random = random.Random(1)
        self.clock_step, self.clock = clock_step, SteppedClock(folder)

    def run(self, dump=None):
        database = self.postgres.new_database(dump)
        with Site(self.folder, database, worker=(), **self.clock.variables) as self.site:
            site = self.site
            self.webs = [site.web, site.enter_context(Web(self.folder, site.environment))]
            self.workers = [site.worker, site.enter_context(Worker(self.folder, site.environment))]
            self.players = site.players(2 * (self.size + SHARERS) + ENTRANTS + 10)
            asyncio.run(asyncio.wait_for(self._play_through_faults(), 420 + 2 * self.size))
            return self._check()

    # The players

    async def _play_through_faults(self):
        self.http = httpx.AsyncClient(timeout=5, trust_env=False)
        self.tasks, self.listeners, self.loop = [], [], asyncio.get_running_loop()
        for number in range(self.size):
            game = "outpost18" if number % 4 == 0 else "outpost"
            self._follow(*self._new_match(game, CLOCK, first_to=2 if number % SERIES_EVERY == 0 else 1))
        await asyncio.to_thread(self._break_things)
        self.is_calm = True
        await asyncio.gather(*self.tasks)
        await asyncio.to_thread(wait_for, self._is_caught_up, "the ratings, and every socket to catch up")
        for listener in self.listeners:
            listener.cancel()
        await self.http.aclose()

    def _new_match(self, game, clock, first_to=1):
        pair = [self.players.pop(), self.players.pop()]
        options = {"round_limit": 8} if game == "outpost" else {}
        terms = {"game": game, "rated": True, "turn_seconds": clock, "options": options, "first_to": first_to}
        return self.site.start_match(pair, **terms), pair

    def _follow(self, match, pair):
        send = self._move_over_http if len(self.tasks) // 4 % 2 else self._move_over_a_socket
        self.tasks.append(asyncio.create_task(self._play_every_game(match["id"], pair, send)))

    async def _call(self, player, method, path, body=None):
        """As a careful client would: the same request again, at either process, until it is answered."""
        while True:
            with suppress(httpx.TransportError):
                url = f"{self.random.choice(self.webs).url}/api/v1/matches/{path}"
                response = await self.http.request(method, url, json=body, headers=player.headers)
                if response.status_code < 500:
                    return response
            await asyncio.sleep(0.5 + self.random.random())

    async def _move_over_http(self, player, match_id, move):
        answer = await self._call(player, "POST", f"{match_id}/moves", move)
        assert answer.status_code == 200, answer.text

    async def _move_over_a_socket(self, player, match_id, move):
        """The same move again, on a new socket to either process, until it is answered."""
        while True:
            url = f"{self.random.choice(self.webs).url.replace('http', 'ws')}/ws/matches/{match_id}/"
            with suppress(OSError, WebSocketException):
                async with (
                    asyncio.timeout(10),
                    connect(url, additional_headers=player.headers, proxy=None) as socket,
                ):
                    await socket.send(json.dumps({"type": "move", **move}))
                    if await _is_acknowledged(socket, move):
                        self.socket_moves += 1
                        return
            await asyncio.sleep(0.5 + self.random.random())

    async def _play_every_game(self, match_id, pair, send):
        while match_id:
            self.listeners.append(asyncio.create_task(self._listen(match_id)))
            await self._play(match_id, pair, send)
            match_id = await self._next_game(match_id, pair[0])

    async def _next_game(self, match_id, player):
        while (series := (await self._call(player, "GET", match_id)).json()["series"]) and not series["over"]:
            if series["next"]:
                return series["next"]
            await asyncio.sleep(1)
        return None

    async def _play(self, match_id, pair, send):
        while True:
            for player in pair:
                match = (await self._call(player, "GET", match_id)).json()
                if match["status"] != "running":
                    return
                if match["series"] and match["series"]["number"] > 1 and match["round"] > 2:
                    await self._call(player, "POST", f"{match_id}/resign", {"series": True})
                elif match["round"] > 8:  # A duel can be long.
                    await self._call(player, "POST", f"{match_id}/resign", {})
                elif match["decision"]:
                    actions = match["view"].get("legal", [])[-1:] or allocation(
                        match, self.random.randint(1, 5)
                    )
                    await send(player, match_id, {"decision": match["decision"], "actions": actions})
                    self.acknowledged.append((match_id, match["decision"], actions))
                    # Paced so that matches are still being played at the last fault.
                    for _ in range(self.random.randint(1, max(24, 12 + self.size // 4))):
                        await asyncio.sleep(0 if self.is_calm or match["turn_seconds"] < CLOCK else 0.3)

    async def _listen(self, match_id):
        while True:
            url = self.random.choice(self.webs).url.replace("http", "ws")
            with suppress(OSError, WebSocketException):
                async with connect(f"{url}/ws/matches/{match_id}/", proxy=None) as socket:
                    async for message in socket:
                        self.heard[match_id] = json.loads(message)["match"]["version"]
            await asyncio.sleep(1 + self.random.random())

    # The faults

    def _break_things(self):
        site = self.site
        for lap in range(self.laps):
            for victim in (self.webs[lap % 2], self.workers[lap % 2], site.beat, site.redis, self.postgres):
                self._kill(victim)
                moves = len(self.acknowledged)
                if victim is site.redis:
                    wait_for(
                        lambda moves=moves: len(self.acknowledged) > moves + 3, "moves while Redis is down"
                    )
                time.sleep(1)
                self._revive(victim)
                time.sleep(1)
        self._kill_during_shared_transactions()
        self._kill_between_games()
        self._kill_as_stages_turn_over()
        if self.long_outage:
            site.wait_until_healthy()
            witness = self._new_match("outpost", WITNESS_CLOCK)
            self._kill(self.postgres)
            self.loop.call_soon_threadsafe(self._follow, *witness)
            time.sleep(LONG_OUTAGE)
            self._revive(self.postgres)
        site.wait_until_healthy()
        if self.clock_step:
            self._step_the_clock()
        self._refuse_moves()

    def _kill_during_shared_transactions(self):
        self.site.wait_until_healthy()
        tables = [self._new_match("outpost", CLOCK) for _ in range(SHARERS)]
        for seat, victim in enumerate((self.site.web, self.postgres)):
            self._kill_while_sharing(victim, [(pair[seat], pair[seat].read(match)) for match, pair in tables])
        for match, pair in tables:
            pair[0].call("POST", f"/matches/{match['id']}/resign", {})
            self.loop.call_soon_threadsafe(self._follow, match, pair)

    def _kill_while_sharing(self, victim, movers):
        """Two moves are written and not committed. Neither is answered or stored until it is sent again."""
        site, sockets = self.site, {}
        moves = [{"decision": match["decision"], "actions": allocation(match, 1)} for _, match in movers]
        decisions = [move["decision"] for move in moves]
        with stopped_shared_transaction(site.database_url, decisions) as written, ExitStack() as opened:
            for player, match in movers:
                sockets[match["decision"]] = socket = opened.enter_context(player.socket(match))
                hear(socket)
            for move in moves:
                sockets[move["decision"]].send(json.dumps({"type": "move", **move}))
            shared = wait_for(written, "two moves to share a transaction", seconds=60)
            assert len(set(shared) & set(decisions)) == 2
            self._kill(victim)
            self.shared_kills += 1
            for decision in shared:
                _assert_unacknowledged(sockets[decision], decision)
            self._revive(victim)
        assert not site.query(f"SELECT 1 FROM games_move WHERE decision IN {tuple(shared)}")
        site.wait_until_healthy()
        for (player, match), move in zip(movers, moves, strict=True):
            sending = self._move_over_a_socket(player, match["id"], move)
            asyncio.run_coroutine_threadsafe(sending, self.loop).result(120)
            self.acknowledged.append((match["id"], move["decision"], move["actions"]))

    def _kill_between_games(self):
        """On a long clock the request that ends a game starts the next. The sweep takes over if it dies."""
        site = self.site
        first, pair = self._new_match("outpost", 24 * HOUR, first_to=3)
        loser, game = pair[0], first
        for victim in (site.web, self.postgres):
            with stopped_start_of_next_game(site.database_url, game["id"]) as written:
                url = f"{site.url}/api/v1/matches/{game['id']}/resign"
                asyncio.run_coroutine_threadsafe(
                    self.http.post(url, json={}, headers=loser.headers), self.loop
                )
                lost_id = wait_for(written, "the next game to be written", seconds=60)
                self._kill(victim)
                self.series_kills += 1
                self._revive(victim)
            site.wait_until_healthy()
            following = asyncio.run_coroutine_threadsafe(self._next_game(game["id"], loser), self.loop)
            game = loser.read({"id": following.result(120)})
            assert game["id"] != lost_id
        assert (game["series"]["number"], game["series"]["wins"][1 - game["seat"]]) == (3, 2)
        assert loser.call("POST", f"/matches/{game['id']}/resign", {})["series"]["over"]
        self.loop.call_soon_threadsafe(self._follow, first, pair)

    def _kill_as_stages_turn_over(self):
        """A stage is written and not committed. Either worker may be the one that holds it."""
        site, entrants = self.site, [self.players.pop() for _ in range(ENTRANTS)]
        match = {"game": "outpost", "rated": True, "turn_seconds": 24 * HOUR}
        body = {"name": "Faults", "format": "swiss", "stages": STAGES, "match": match}
        path = f"/tournaments/{entrants[0].call('POST', '/tournaments', body)['id']}"
        for entrant in entrants:
            entrant.call("POST", f"{path}/join", {})
        entrants[0].call("POST", f"{path}/start", {})
        for stage, victims in ((2, self.workers), (3, [self.postgres])):
            with stopped_start_of_stage(site.database_url, stage) as written:
                self._end_stage(stage - 1, entrants)
                lost_id = wait_for(written, "the next stage to be written", seconds=60)
                for victim in victims:
                    self._kill(victim)
                    self.stage_kills += 1
                for victim in victims:
                    self._revive(victim)
            site.wait_until_healthy()
            assert not site.query(f"SELECT 1 FROM games_match WHERE id = '{lost_id}'")
        self._end_stage(STAGES, entrants)
        wait_for(lambda: entrants[0].call("GET", path)["status"] == "finished", "the tournament to finish")
        assert [row["points"] for row in entrants[0].call("GET", path)["standings"]] == [3, 2, 1, 0]

    def _end_stage(self, stage, entrants):
        """Once the stage has begun, whoever joined later resigns at each table."""
        query = f"SELECT match_id::text, players FROM clubs_table WHERE stage = {stage}"
        for match_id, numbers in wait_for(lambda: self.site.query(query), f"stage {stage}", seconds=60):
            pair = [entrants[number - 1] for number in sorted(numbers)]
            pair[1].call("POST", f"/matches/{match_id}/resign", {})
            self.loop.call_soon_threadsafe(self._follow, {"id": match_id}, pair)

    def _step_the_clock(self):
        """An hour ahead and back. Deadlines then fall on time, even that of a clock started meanwhile."""
        site = self.site
        false_outages = """SELECT 1 FROM games_outage WHERE "end" > now() + interval '1 minute'"""
        self.clock.set_ahead(HOUR)
        wait_for(lambda: site.query(f"{false_outages} AND is_given_back"), "the step to be given back")
        site.wait_until_healthy()
        witness = self._new_drafted_match()
        self.clock.set_ahead(0)
        self._wait_for_time_outs(*witness)
        assert not site.query(false_outages)
        assert not site.query("SELECT 1 FROM games_seat WHERE deadline_at > now() + interval '30 minutes'")

    def _refuse_moves(self):
        """For longer than a whole clock, while heartbeats are stored as usual."""
        site, witness = self.site, self._new_drafted_match()
        with psycopg.connect(site.database_url, autocommit=True) as db, refused_writes(db.execute):
            wait_for(lambda: "store moves" in site.http.get("/healthz").text, "the refusal to be noticed")
            time.sleep(SHORT_CLOCK)
            [(mended_at,)] = site.query("SELECT now()")
        site.wait_until_healthy()
        timed_out_at = self._wait_for_time_outs(*witness)
        assert (timed_out_at - mended_at).total_seconds() > 2, "The clock ran on while moves were refused"

    def _new_drafted_match(self):
        """Both players save a plan, so that their deadlines can pass without a miss."""
        match, pair = self._new_match("outpost", SHORT_CLOCK)
        for player in pair:
            player.allocate(match, 1, draft=True)
        return match, pair

    def _wait_for_time_outs(self, match, pair):
        """Ends the match once its first deadlines have fallen, and returns when they did."""
        query = f"SELECT made_at FROM games_move WHERE match_id = '{match['id']}' AND number = 2"
        [(at,)] = wait_for(lambda: self.site.query(query), "deadlines to fall", seconds=60)
        self.time_outs += len(pair)
        pair[0].call("POST", f"/matches/{match['id']}/resign", {})
        self.loop.call_soon_threadsafe(self._follow, match, pair)
        return at

    def _kill(self, victim):
        victim.kill()
        self.kills += 1

    def _revive(self, victim):
        # PostgreSQL refuses to start until the children of the killed one are gone.
        wait_for(victim.start, "a restart", ignoring=AssertionError)

    # What must hold afterwards

    def _is_caught_up(self):
        with psycopg.connect(self.site.database_url) as db:
            unrated = db.execute("SELECT 1 FROM leaderboards_entry WHERE number IS NULL").fetchone()
            return not unrated and self.heard == dict(
                db.execute("SELECT id::text, version FROM games_match").fetchall()
            )

    def _check(self):
        site = self.site
        with psycopg.connect(site.database_url, autocommit=True) as db:

            def one(query):
                return db.execute(query).fetchone()[0]

            stored = db.execute(
                "SELECT match_id::text, decision, entry->'actions' FROM games_move"
                " WHERE entry->>'kind' = 'move'"
            )
            assert sorted(stored, key=str) == sorted(self.acknowledged, key=str)
            matches = one("SELECT count(*) FROM games_match")
            assert one("SELECT count(*) FROM games_match WHERE status = 'finished'") == matches
            assert one("SELECT count(*) FROM games_round") == one("SELECT sum(round) FROM games_match")
            assert one("SELECT count(*) FROM games_miss") == 0
            assert one("SELECT count(*) FROM games_move WHERE entry->>'kind' = 'timeout'") == self.time_outs
            assert one("SELECT sum(matches) FROM leaderboards_rating WHERE season = ''") == 2 * matches
            series = one("SELECT count(DISTINCT series_id) FROM games_match")
            assert one("SELECT count(next_game_id) FROM games_match") == series + 1
            assert one("SELECT count(*) FROM games_match WHERE series_number > 1") == series + 1
            assert one("SELECT count(*) FROM clubs_stage") == STAGES
            assert one("SELECT count(tournament_id) FROM games_match") == STAGES * ENTRANTS // 2
            pairings = "SELECT count(*) FROM notifications_notice WHERE kind = 'tournament_pairing'"
            assert one(pairings) == STAGES * ENTRANTS
            outages = one("SELECT count(*) FROM games_outage")
        assert 0 < self.socket_moves < len(self.acknowledged)
        assert f"All {matches} matches agree" in site.run("refold")
        assert " 0 ratings came out different" in site.run("rebuild_ratings")
        return (
            f"{matches} matches ({series} series among them), {len(self.acknowledged):,} acknowledged moves "
            f"({self.socket_moves:,} over sockets), {self.kills} kills "
            f"({self.shared_kills} during a shared transaction, {self.series_kills} between games, "
            f"{self.stage_kills} as stages turned over), "
            f"{outages} outages given back: every check holds"
        )


async def _is_acknowledged(socket, move):
    """The answer to a move is a match in which its decision is over. False means a server's failure."""
    async for text in socket:
        message = json.loads(text)
        if message["type"] == "error":
            assert message["status"] >= 500, message
            return False
        if message["match"]["decision"] != move["decision"]:
            return True
    return False


def _assert_unacknowledged(socket, decision):
    """Its server or its database has been killed, so the socket must close or report a failure."""
    with suppress(ConnectionClosed):
        while (message := hear(socket))["type"] == "match":
            assert message["match"]["decision"] == decision
        assert message["status"] == 503, message
