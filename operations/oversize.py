"""Limits on what comes in. Daphne stores a whole body or socket message before the site sees any of it."""

from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol

LARGEST_BODY = 8_000_000  # Room for a replay file. Django's own limit holds for everything else.
BODY = b'{"detail": "The body is too large: the limit is 8 MB.", "code": "too_large"}'
HEAD = b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\nConnection: close\r\n\r\n"


class LimitedRequest(WebRequest):
    transport: Any
    received = 0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse every form as well, with no limits, on the thread that serves all connections.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)  # type: ignore[no-untyped-call]

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        before, self.received = self.received, self.received + len(data)
        if self.received <= LARGEST_BODY:
            super().handleContentChunk(data)  # type: ignore[no-untyped-call]
        elif before <= LARGEST_BODY:
            self.transport.write(HEAD + BODY)
            self.transport.loseConnection()


class LimitedOnlyInwards(WebSocketProtocol):
    """Daphne's limit on a message holds both ways, but a page's live region can be larger than that."""

    maxMessagePayloadSize: int  # noqa: N815

    def sendMessage(self, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0
        try:
            super().sendMessage(*args, **kwargs)  # type: ignore[no-untyped-call]
        finally:
            self.maxMessagePayloadSize = limit


def limit_bodies(factory: Any) -> None:
    build = factory.buildProtocol

    def build_limited(address: Any) -> Any:
        protocol = build(address)
        protocol.requestFactory = LimitedRequest
        return protocol

    factory.buildProtocol = build_limited
