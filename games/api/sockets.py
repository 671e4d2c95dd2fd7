"""The sockets: one for a match, and one that tells any page when its lists are out of date."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar, TypeVar
from uuid import UUID

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error, connection
from django.utils import timezone
from pydantic_core import to_json

from accounts.models import User
from games import limits, live, metrics
from games.api.handshake import Handshake, network_of
from games.api.schemas import Actions, MatchOut
from games.live import HUB, Hint
from games.models import Match
from games.reading import access, seen
from games.reading.seen import SeenMatch
from games.refusals import DATABASE_DOWN, REFUSALS, NotAllowed, NotFound, status_of
from games.rules.codec import Codec, parse_json
from games.rules.errors import Illegal
from games.services import play

logger = logging.getLogger(__name__)

T = TypeVar("T")

SIGNED_OUT = 4401
# Hints can be lost. These bound how long a lost one leaves a socket behind, or wrongly signed in.
CATCH_UP_SECONDS = 5
TRUST_SECONDS = 5

TURNED_AWAY: tuple[type[Exception], ...] = (*REFUSALS, Error)
MOVES: Codec[Actions] = Codec(Actions, "")

# Channels' default is one thread for every socket of the process, which one slow query would stall.
_threads = ThreadPoolExecutor(max_workers=settings.SOCKET_THREADS, thread_name_prefix="socket")
_tasks: set[asyncio.Task[None]] = set()
# How many sockets this process has open for each account, for each address, and with no account.
_open: Counter[str] = Counter()


async def in_thread(work: Callable[..., T], *args: Any) -> T:
    """`work` must be safe to repeat, as reading and locking in both are."""
    return await asyncio.get_running_loop().run_in_executor(_threads, _on_a_kept_connection, work, *args)


def _on_a_kept_connection(work: Callable[..., T], *args: Any) -> T:
    """Each thread keeps its connection, which spares a move the pool. It may have died since its last use."""
    is_kept = connection.connection is not None
    try:
        return work(*args)
    except Error:
        connection.close()
        if not is_kept:
            raise
    return _on_a_kept_connection(work, *args)


def in_background(work: Coroutine[Any, Any, None]) -> None:
    async def run() -> None:
        try:
            await work
        except Error as error:
            logger.warning("A socket is behind until the database answers: %s", str(error).partition("\n")[0])

    _tasks.add(task := asyncio.create_task(run()))
    task.add_done_callback(_tasks.discard)


class Socket(AsyncWebsocketConsumer):
    """Checks the origin and the credentials, answers pings, and closes when its user signs out."""

    channel_layer_alias = ""  # `games.live` holds the process's one channel.
    user: User | None = None
    heard: tuple[str, ...] = ()
    counted_under: tuple[str, ...] = ()

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Without Channels' trip to a thread to close connections, which `in_thread` sees to."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.handshake = Handshake.of(self.scope)
        try:
            groups = await in_thread(self.admit)
            if self.user:
                groups.append(live.credentials_group(self.user.pk))
            self.count_in()
        except TURNED_AWAY:
            await self.close()
            return
        self.trusted_at, self.heard = time.monotonic(), tuple(groups)
        await self.accept()
        for group in groups:
            HUB.listen(group, self.hear)
        metrics.SOCKETS.inc()
        self.opened()

    def admit(self) -> list[str]:
        if not self.handshake.is_from_this_site:
            raise NotAllowed
        self.user = self.handshake.user()
        if self.handshake.authorization and not self.user:
            raise NotAllowed
        return self.choose_groups()

    def count_in(self) -> None:
        """Nothing is awaited between the check and the count, so a burst of sockets cannot pass a cap."""
        if self.user:
            caps = {f"account {self.user.pk}": limits.SOCKETS}
        else:
            caps = {
                f"address {network_of(self.scope)}": limits.SOCKETS_OF_AN_ADDRESS,
                "no account": limits.SOCKETS_WITH_NO_ACCOUNT,
            }
        for key, cap in caps.items():
            cap.allow(_open[key])
        self.counted_under = tuple(caps)
        _open.update(self.counted_under)

    def count_out(self) -> None:
        for key in self.counted_under:
            _open[key] -= 1
            if not _open[key]:
                del _open[key]

    def choose_groups(self) -> list[str]:
        raise NotFound

    def opened(self) -> None:
        pass

    async def __call__(self, *args: Any) -> None:
        try:
            await super().__call__(*args)
        finally:  # Not in `disconnect`, which an error or a cancellation would skip.
            self.count_out()
            for group in self.heard:
                HUB.forget(group, self.hear)
            metrics.SOCKETS.dec(bool(self.heard))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            message = parse_json(text_data or bytes_data or "")
            if not isinstance(message, dict):
                raise Illegal("A message must be a JSON object.")
            await self.handle(message.pop("type", None), message)
        except REFUSALS as refusal:
            await self.say(type="error", status=status_of(refusal), detail=str(refusal))
        except Error:
            await self.say(type="error", status=503, detail=DATABASE_DOWN)

    async def handle(self, kind: object, message: dict[str, Any]) -> None:
        if kind != "ping":
            raise Illegal("This socket does not take messages of that type.")
        await self.say(type="pong", now=timezone.now())

    async def say(self, **message: Any) -> None:
        # Daphne raises between a client's goodbye and telling us of it.
        with suppress(Disconnected):
            await self.send(to_json(message).decode())

    def hear(self, hint: Hint) -> None:
        in_background(self.recheck() if hint.topic == "credentials" else self.follow(hint))

    async def follow(self, hint: Hint) -> None:
        await self.say(type="hint", topic=hint.topic)

    async def recheck(self) -> None:
        self.trusted_at = -float("inf")
        await self.still_signed_in()

    async def still_signed_in(self) -> bool:
        if self.user and time.monotonic() - self.trusted_at > TRUST_SECONDS:
            if await in_thread(self.handshake.user) != self.user:
                await self.close(SIGNED_OUT)
                return False
            self.trusted_at = time.monotonic()
        return True


class SiteSocket(Socket):
    def choose_groups(self) -> list[str]:
        groups = [live.user_group(self.user.pk)] if self.user else []
        return [*groups, live.ROOMS] if "rooms" in self.handshake.query else groups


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
            raise NotAllowed("Sign in or send a token to play.")
        move = MOVES.load(message)
        lock_in = partial(
            play.lock_in,
            match_id=self.match_id,
            player=self.user,
            decision=move.decision,
            actions=move.actions,
        )
        # A new move is answered by its own hint. A repeated one causes none.
        if await self.still_signed_in() and not await in_thread(lock_in):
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
        except REFUSALS:
            await self.close()
            return
        if match.version > self.version or again:
            self.version = match.version
            await self.say(type="match", match=MatchOut.of(match))


async def _keep_catching_up() -> None:
    while True:
        await asyncio.sleep(CATCH_UP_SECONDS)
        in_background(_catch_up())


async def _catch_up() -> None:
    """One query for all the sockets of this process finds those that missed a hint."""
    ids = [group.removeprefix("match.") for group in HUB.listeners if group.startswith("match.")]
    versions = Match.objects.filter(pk__in=ids).values_list("id", "version")
    for match_id, version in await in_thread(lambda: list(versions)):
        HUB.deliver(Hint(live.match_group(match_id), "match", version))
