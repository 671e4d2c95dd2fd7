"""What every socket does: it checks who is calling, keeps to the caps, and answers pings."""

import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error
from django.utils import timezone
from pydantic_core import to_json

from accounts import presence
from accounts.models import User
from accounts.sockets.attendance import ATTENDANCE
from accounts.sockets.handshake import Handshake, network_of
from core import limits, live, metrics
from core.background import in_background, in_thread
from core.json_text import parse_json
from core.live import HUB, Hint
from core.refusals import Illegal, NotAllowed, NotFound, Refusal, database_down

SIGNED_OUT = 4401
# Hints can be lost. These bound how long a lost one leaves a socket behind, or wrongly signed in.
HEARTBEAT_SECONDS = 5
TRUST_SECONDS = 5

TURNED_AWAY: tuple[type[Exception], ...] = (Refusal, Error)
# How many sockets this process has open for each account, for each address, and with no account.
_open: Counter[str] = Counter()


class Socket(AsyncWebsocketConsumer):
    """Checks the origin and the credentials, answers pings, and closes when its user signs out."""

    channel_layer_alias = ""  # `core.live` holds the process's one channel.
    user: User | None = None
    is_accepted = False
    heard: frozenset[str] = frozenset()
    counted_under: tuple[str, ...] = ()

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels would first go to a thread to close database connections. `in_thread` does that here."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.handshake = Handshake.of(self.scope)
        try:
            groups = await in_thread(self.admit)
            self.count_in()
        except TURNED_AWAY:
            await self.close()
            return
        self.trusted_at, self.is_accepted = time.monotonic(), True
        await self.accept()
        self.listen_to(groups)
        metrics.SOCKETS.inc()
        self.opened()
        ATTENDANCE.follow(self.visits)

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

    def listen_to(self, groups: Iterable[str]) -> None:
        """Replaces the groups whose hints it hears. It always hears of its user's credentials."""
        wanted = frozenset([*groups, *([live.credentials_group(self.user.pk)] if self.user else [])])
        for group in self.heard - wanted:
            HUB.forget(group, self.hear)
        for group in wanted - self.heard:
            HUB.listen(group, self.hear)
        self.heard = wanted

    def visits(self) -> list[presence.Visit]:
        return presence.visits_of(self.user.pk if self.user else None)

    def opened(self) -> None:
        pass

    def closed(self) -> None:
        pass

    async def __call__(self, *args: Any) -> None:
        try:
            await super().__call__(*args)
        finally:  # Not in `disconnect`, which an error or a cancellation would skip.
            self.count_out()
            ATTENDANCE.forget(self.visits)
            for group in self.heard:
                HUB.forget(group, self.hear)
            if self.is_accepted:
                metrics.SOCKETS.dec()
                self.closed()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            message = parse_json(text_data or bytes_data or "")
            if not isinstance(message, dict):
                raise Illegal("A message must be a JSON object.", code="malformed")
            await self.handle(message.pop("type", None), message)
        except Refusal as refusal:
            await self.refuse(refusal)
        except Error:
            await self.refuse(database_down())

    async def refuse(self, refusal: Refusal, **about: Any) -> None:
        await self.say(type="error", status=refusal.status, detail=str(refusal), code=refusal.code, **about)

    async def handle(self, kind: object, message: dict[str, Any]) -> None:
        if kind != "ping":
            raise Illegal("This socket does not take messages of that type.", code="unknown_message")
        await self.say(type="pong", now=timezone.now())

    async def say(self, **message: Any) -> None:
        # Daphne raises between a client's goodbye and telling us of it.
        with suppress(Disconnected):
            await self.send(to_json(message).decode())

    def hear(self, hint: Hint) -> None:
        in_background(self.recheck() if hint.topic == "credentials" else self.follow(hint))

    async def follow(self, hint: Hint) -> None:
        """Acts on a hint to one of the groups that the socket listens to."""

    async def recheck(self) -> None:
        self.trusted_at = -float("inf")
        await self.still_signed_in()

    async def still_signed_in(self) -> bool:
        if self.user and time.monotonic() - self.trusted_at > TRUST_SECONDS:
            if (user := await in_thread(self.handshake.user)) != self.user:
                await self.close(SIGNED_OUT)
                return False
            self.user, self.trusted_at = user, time.monotonic()
        return True
