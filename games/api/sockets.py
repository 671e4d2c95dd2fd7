"""The sockets: one for a match, and one that tells any page when its lists are out of date."""

import asyncio
import json
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ClassVar, ParamSpec, TypeVar
from uuid import UUID

from channels.db import DatabaseSyncToAsync
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error
from django.utils import timezone

from accounts.models import User
from games import live
from games.api.handshake import Handshake
from games.api.schemas import Actions, MatchOut
from games.models import Match
from games.reading import access, seen
from games.refusals import REFUSALS, NotAllowed, NotFound, status_of
from games.rules.codec import Codec, parse_json
from games.rules.errors import Illegal
from games.services import play

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

SIGNED_OUT = 4401
# Hints can be lost. These bound how long a lost one leaves a socket behind, or wrongly signed in.
CATCH_UP_SECONDS = 5
TRUST_SECONDS = 5

MOVES: Codec[Actions] = Codec(Actions, "")

# Channels' default is one thread for every socket of the process, which one slow query would stall.
_threads = ThreadPoolExecutor(max_workers=8, thread_name_prefix="socket")


def in_thread(work: Callable[P, T]) -> Callable[P, Awaitable[T]]:
    return DatabaseSyncToAsync(work, thread_sensitive=False, executor=_threads)


class Socket(AsyncWebsocketConsumer):
    """Checks the origin and the credentials, answers pings, and closes when its user signs out."""

    user: User | None = None

    async def connect(self) -> None:
        self.handshake = Handshake.of(self.scope)
        try:
            if not self.handshake.is_from_this_site:
                raise NotAllowed
            self.user = await in_thread(self.handshake.user)()
            if self.handshake.authorization and not self.user:
                raise NotAllowed
            self.groups = await self.choose_groups()
        except REFUSALS:
            await self.close()
            return
        self.trusted_at = time.monotonic()
        if self.user:
            self.groups.append(live.credentials_group(self.user.pk))
        live.send_from_this_loop()
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        await self.opened()

    async def choose_groups(self) -> list[str]:
        raise NotFound

    async def opened(self) -> None:
        pass

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            message = parse_json(text_data or bytes_data or "")
            if not isinstance(message, dict):
                raise Illegal("A message must be a JSON object.")
            await self.handle(message.pop("type", None), message)
        except REFUSALS as refusal:
            await self.say(type="error", status=status_of(refusal), detail=str(refusal))

    async def handle(self, kind: object, message: dict[str, Any]) -> None:
        if kind != "ping":
            raise Illegal("This socket does not take messages of that type.")
        await self.say(type="pong", now=timezone.now().isoformat())

    async def say(self, **message: Any) -> None:
        await self.send(json.dumps(message))

    async def credentials_changed(self, event: dict[str, Any]) -> None:
        self.trusted_at = -float("inf")
        await self.still_signed_in()

    async def still_signed_in(self) -> bool:
        if self.user and time.monotonic() - self.trusted_at > TRUST_SECONDS:
            if await in_thread(self.handshake.user)() != self.user:
                await self.close(SIGNED_OUT)
                return False
            self.trusted_at = time.monotonic()
        return True


class SiteSocket(Socket):
    async def choose_groups(self) -> list[str]:
        groups = [live.user_group(self.user.pk)] if self.user else []
        return [*groups, live.ROOMS] if "rooms" in self.handshake.query else groups

    async def hint(self, event: dict[str, Any]) -> None:
        await self.say(type="hint", topic=event["topic"])


class MatchSocket(Socket):
    open: ClassVar[set["MatchSocket"]] = set()
    catching_up: ClassVar[asyncio.Task[None] | None] = None

    version = 0

    async def choose_groups(self) -> list[str]:
        self.match_id: UUID = self.scope["url_route"]["kwargs"]["match_id"]
        code = self.handshake.query.get("code", [""])[0]
        await in_thread(access.require_access)(self.match_id, self.user, code)
        return [live.match_group(self.match_id)]

    async def opened(self) -> None:
        self.open.add(self)
        if not self.catching_up or self.catching_up.done():
            MatchSocket.catching_up = asyncio.create_task(_catch_up(self.open))
        await self.push()

    async def disconnect(self, code: int) -> None:
        self.open.discard(self)

    async def handle(self, kind: object, message: dict[str, Any]) -> None:
        if kind != "move":
            return await super().handle(kind, message)
        if not self.user:
            raise NotAllowed("Sign in or send a token to play.")
        move = MOVES.load(message)
        if await self.still_signed_in():
            is_new = await in_thread(play.lock_in)(
                match_id=self.match_id, player=self.user, decision=move.decision, actions=move.actions
            )
            await self.push(again=not is_new)
        return None

    async def match_changed(self, event: dict[str, Any]) -> None:
        if event["version"] > self.version:
            await self.push()

    async def push(self, *, again: bool = False) -> None:
        if not await self.still_signed_in():
            return
        match = MatchOut.of(await in_thread(seen.read)(self.match_id, self.user))
        if match.version > self.version or again:
            self.version = match.version
            await self.say(type="match", match=match.model_dump(mode="json"))


async def _catch_up(sockets: set[MatchSocket]) -> None:
    """One query for all the sockets of this process finds those that missed a hint."""
    while sockets:
        await asyncio.sleep(CATCH_UP_SECONDS)
        try:
            versions = await in_thread(_versions)({socket.match_id for socket in sockets})
            for socket in list(sockets):
                await socket.match_changed({"version": versions.get(socket.match_id, 0)})
        except Error as error:
            logger.warning("Sockets could not catch up: %s", error)


def _versions(match_ids: set[UUID]) -> dict[UUID, int]:
    return dict(Match.objects.filter(pk__in=match_ids).values_list("id", "version"))
