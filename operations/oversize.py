"""Daphne stores a whole request body before the site sees any of it. This stops a huge one on the way in."""

from typing import Any

from daphne.http_protocol import WebRequest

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


def limit_bodies(factory: Any) -> None:
    build = factory.buildProtocol

    def build_limited(address: Any) -> Any:
        protocol = build(address)
        protocol.requestFactory = LimitedRequest
        return protocol

    factory.buildProtocol = build_limited
