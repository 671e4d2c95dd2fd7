"""/ws/me/: all of one player's matches and invitations on one socket, for programs.

The socket remembers which version of each match it has sent. A hint only makes it compare those with the
database, as the heartbeat also does, so a lost hint delays a message but never loses one.
"""

import asyncio
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import Error
from django.utils import timezone

from accounts.models import User
from accounts.sockets.base import HEARTBEAT_SECONDS, Socket
from core import limits, live
from core.background import in_background, in_thread
from core.live import Hint
from core.refusals import Refusal, database_down
from games.api.move_queue import MOST_TOGETHER, QUEUE
from games.api.schemas import MatchOut, MoveInMatch
from games.reading import access, involvement, seen
from games.reading.involvement import Known, News, Reader
from games.reading.values import SeenMatch
from games.refusals import Damaged, sign_in_to_play
from games.rules.codec import Codec
from games.services.shared_moves import SentMove

MOVES: Codec[MoveInMatch] = Codec(MoveInMatch, "")
NO_SNAPSHOT = 4503
# A match's end is timed before its commit, and perhaps on another machine. So each look goes back this far.
OVERLAP = timedelta(minutes=1)
SOCKETS_TO_A_QUERY = 200
IDLE_TRUST_SECONDS = 15


class PlayerSocket(Socket):
    # Whether it has sent its snapshot, and has not closed since.
    is_following = False

    @property
    def player(self) -> User:
        assert self.user
        return self.user

    def choose_groups(self) -> list[str]:
        if not self.user:
            raise sign_in_to_play()
        return [live.user_group(self.user.pk)]

    async def connect(self) -> None:
        """No message is read until this returns, so the snapshot is always the first thing sent."""
        self.known: dict[UUID, Known] = {}
        self.since = timezone.now() - OVERLAP
        self.room_for_moves = asyncio.Semaphore(MOST_TOGETHER)
        await super().connect()
        if not self.is_accepted:
            return
        try:
            [news] = await in_thread(involvement.news_for, [self.as_reader()])
        except Error:
            await self.close(NO_SNAPSHOT)
            return
        for match in (*news.matches, *news.invitations):
            self._note(match)
        await self.say(
            type="snapshot",
            matches=[MatchOut.of(match) for match in news.matches if not involvement.is_done(match)],
            invitations=[MatchOut.of(match) for match in news.invitations],
        )
        self.is_following = True
        self._listen()
        FOLLOWER.add(self)

    def closed(self) -> None:
        self.is_following = False
        FOLLOWER.forget(self)

    def as_reader(self) -> Reader:
        return Reader(self.player, dict(self.known), self.since)

    # What it sends

    def hear(self, hint: Hint) -> None:
        if hint.topic == "credentials":
            super().hear(hint)
        elif hint.topic == "mine":
            FOLLOWER.check(self)
        elif hint.topic == "match" and self._is_news(UUID(hint.group.removeprefix("match.")), hint.version):
            super().hear(hint)

    async def follow(self, hint: Hint) -> None:
        """A change that was made in this process is sent with no query."""
        match = None
        with suppress(Damaged):
            match = hint.see(self.player) if hint.see else None
        if not (match and involvement.is_own(match)):
            FOLLOWER.check(self)
        elif await self.still_signed_in():
            await self._send("match", match)

    async def tell(self, news: News) -> None:
        if news == News() or not await self.still_signed_in():
            return
        for match in news.matches:
            await self._send("match", match)
        for match in news.invitations:
            await self._send("invitation", match)
        for match_id, version in news.damaged.items():
            self.known[match_id] = Known(version)
            await self.refuse(Damaged(), match=match_id)
        for match_id in news.gone:
            if not self.known.pop(match_id).is_done:
                await self.say(type="gone", id=match_id)
        self._listen()

    async def _send(self, kind: str, match: SeenMatch) -> None:
        if self._is_news(match.id, match.version):
            self._note(match)
            await self.say(type=kind, match=MatchOut.of(match))

    def _is_news(self, match_id: UUID, version: int) -> bool:
        known = self.known.get(match_id)
        return known is None or (version > known.version and not known.is_done)

    def _note(self, match: SeenMatch) -> None:
        self.known[match.id] = Known(match.version, involvement.is_done(match))

    def _listen(self) -> None:
        if not self.is_following:
            return
        groups = {live.match_group(key) for key, known in self.known.items() if not known.is_done}
        if groups - self.heard:  # Such a match may have changed after it was read, while nobody listened.
            FOLLOWER.check(self)
        self.listen_to([live.user_group(self.player.pk), *groups])

    # What it takes

    async def handle(self, kind: object, message: dict[str, Any]) -> None:
        if kind != "move":
            return await super().handle(kind, message)
        try:
            move = MOVES.load(message)
        except Refusal as refusal:
            return await self.refuse(refusal, match=_id_in(message))
        # Moves do not wait for each other, so a busy match holds up no other, and they can share a commit.
        await self.room_for_moves.acquire()
        return in_background(self._answer(move))

    async def _answer(self, move: MoveInMatch) -> None:
        try:
            if await self.still_signed_in():
                await self._play(move)
        except Refusal as refusal:
            await self.refuse(refusal, match=move.match)
        except Error:
            await self.refuse(database_down(), match=move.match)
        except Exception:
            await self.close()  # The program would otherwise wait for an answer that never comes.
            raise
        finally:
            self.room_for_moves.release()

    async def _play(self, move: MoveInMatch) -> None:
        sent = SentMove(match_id=move.match, user=self.player, decision=move.decision, actions=move.actions)
        if move.match not in self.known:
            await in_thread(_require_access, sent)
        # A new move is answered when its hint arrives. A repeated move causes no hint.
        if not await QUEUE.lock_in(sent):
            match = await in_thread(seen.read, move.match, self.player)
            known = self.known.get(match.id)
            # A later version may have been sent while this one was read, and must not be followed by it.
            if known is None or known.version <= match.version:
                await self.say(type="match", match=MatchOut.of(match))


def _require_access(move: SentMove) -> None:
    """As over HTTP, a stranger's move in a private match is answered as if there were no such match."""
    limits.MOVES.spend(move.user.pk)
    move.is_counted = True
    access.require_access(move.match_id, move.user)


def _id_in(message: dict[str, Any]) -> UUID | None:
    try:
        return UUID(str(message.get("match")))
    except ValueError:
        return None


class Follower:
    """Brings this process's sockets up to date, many to a query. It is used only on the event loop."""

    def __init__(self) -> None:
        self._sockets: set[PlayerSocket] = set()
        self._in_doubt: dict[PlayerSocket, None] = {}  # A dictionary keeps them in the order of asking.
        self._is_checking = False
        self._heartbeat: asyncio.Task[None] | None = None

    def add(self, socket: PlayerSocket) -> None:
        self._sockets.add(socket)
        if self._heartbeat is None or self._heartbeat.done():
            self._heartbeat = asyncio.create_task(self._keep_beating())
        self.check(socket)  # Hints that came while its snapshot was being read were not acted on.

    def forget(self, socket: PlayerSocket) -> None:
        self._sockets.discard(socket)
        self._in_doubt.pop(socket, None)

    def check(self, socket: PlayerSocket) -> None:
        if socket not in self._sockets:
            return
        self._in_doubt[socket] = None
        if not self._is_checking:
            self._is_checking = True
            in_background(self._check_all())

    async def _keep_beating(self) -> None:
        while self._sockets:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for socket in self._sockets:
                self.check(socket)
                # Even an idle socket keeps tickets in the queue, so it must not outlive its token for long.
                if time.monotonic() - socket.trusted_at > IDLE_TRUST_SECONDS:
                    in_background(socket.recheck())

    async def _check_all(self) -> None:
        """If the database fails, the next heartbeat asks again."""
        try:
            while sockets := list(self._in_doubt)[:SOCKETS_TO_A_QUERY]:
                for socket in sockets:
                    del self._in_doubt[socket]
                since = timezone.now() - OVERLAP
                found = await in_thread(involvement.news_for, [socket.as_reader() for socket in sockets])
                told = [socket.tell(news) for socket, news in zip(sockets, found, strict=True)]
                # Every socket finishes before a failure is raised, so that no two checks of one overlap.
                for outcome in await asyncio.gather(*told, return_exceptions=True):
                    if outcome is not None:
                        raise outcome
                for socket in sockets:
                    socket.since = max(socket.since, since)
        finally:
            self._is_checking = False


FOLLOWER = Follower()
