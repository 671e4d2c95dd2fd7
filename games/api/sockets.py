"""The socket of one match, for programs."""

import asyncio
from collections.abc import Callable
from typing import Any, ClassVar
from uuid import UUID

from accounts.models import User
from accounts.sockets.base import HEARTBEAT_SECONDS, Socket
from core import live
from core.background import in_background, in_thread
from core.live import HUB, Hint
from core.refusals import Refusal
from games.api.move_queue import QUEUE
from games.api.schemas import Actions, MatchOut
from games.models import Match
from games.reading import access, seen
from games.reading.values import SeenMatch
from games.refusals import sign_in_to_play
from games.rules.codec import Codec
from games.services.shared_moves import SentMove

MOVES: Codec[Actions] = Codec(Actions, "")


class MatchSocket(Socket):
    is_catching_up: ClassVar[bool] = False

    version = 0

    def choose_groups(self) -> list[str]:
        self.match_id: UUID = self.scope["url_route"]["kwargs"]["match_id"]
        access.require_access(self.match_id, self.user, self.handshake.query.get("code", [""])[0])
        return [live.match_group(self.match_id)]

    def opened(self) -> None:
        if not self.is_catching_up:
            MatchSocket.is_catching_up = True
            in_background(_keep_catching_up())
        in_background(self.push())

    async def handle(self, kind: object, message: dict[str, Any]) -> None:
        if kind != "move":
            return await super().handle(kind, message)
        if not self.user:
            raise sign_in_to_play()
        move = MOVES.load(message)
        sent = SentMove(match_id=self.match_id, user=self.user, decision=move.decision, actions=move.actions)
        # A new move is answered when its hint arrives. A repeated move causes no hint.
        if await self.still_signed_in() and not await QUEUE.lock_in(sent):
            await self.push(again=True)
        return None

    def hear(self, hint: Hint) -> None:
        if hint.topic != "match" or hint.version > self.version:
            super().hear(hint)

    async def follow(self, hint: Hint) -> None:
        await self.push(hint.see)

    async def push(
        self, see: Callable[[User | None], SeenMatch] | None = None, *, again: bool = False
    ) -> None:
        if not await self.still_signed_in():
            return
        try:
            match = see(self.user) if see else await in_thread(seen.read, self.match_id, self.user)
            if match.club and match.club.members_only and not match.you:
                await in_thread(access.require_still_open, match.id, match.club, self.user)
        except Refusal:
            await self.close()
            return
        if match.version > self.version or again:
            self.version = match.version
            await self.say(type="match", match=MatchOut.of(match))


async def _keep_catching_up() -> None:
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        in_background(_catch_up())


async def _catch_up() -> None:
    """One query for all the sockets of this process finds those that missed a hint."""
    ids = [group.removeprefix("match.") for group in HUB.listeners if group.startswith("match.")]
    versions = Match.objects.filter(pk__in=ids).values_list("id", "version")
    for match_id, version in await in_thread(lambda: list(versions)):
        HUB.deliver(Hint(live.match_group(match_id), "match", version))
