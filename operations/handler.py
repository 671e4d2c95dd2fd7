"""Answers HTTP requests with Django's synchronous handler, on a pool of threads.

Django's own ASGI handler starts a thread for every request and crosses to it several times, which costs
more than a small view does. Every view and middleware here is synchronous, so one crossing is enough.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.utils import timezone

# More than the database's pool has connections, so that a few slow requests do not hold up the rest.
THREADS = 32

Headers = list[tuple[bytes, bytes]]


class PooledHandler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="page")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body = await _read_body(receive)
        if body is None:
            return
        loop = asyncio.get_running_loop()
        status, headers, content = await loop.run_in_executor(self._threads, self._respond, scope, body)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def _respond(self, scope: Any, body: BytesIO) -> tuple[int, Headers, bytes]:
        # The thread still has the time zone of the last request that it answered.
        timezone.deactivate()
        signals.request_started.send(sender=type(self), scope=scope)
        response: Any = self.get_response(ASGIRequest(scope, body))
        try:
            headers = [(name.encode("ascii"), value.encode("latin1")) for name, value in response.items()]
            for cookie in response.cookies.values():
                headers.append((b"Set-Cookie", cookie.OutputString().encode("ascii")))
            return response.status_code, headers, b"".join(response)
        finally:
            response.close()  # This gives the database connection back to its pool.


async def _read_body(receive: Any) -> BytesIO | None:
    """None if the client left before sending all of it. `operations.oversize` has limited its size."""
    chunks = []
    while (message := await receive())["type"] == "http.request":
        chunks.append(message.get("body", b""))
        if not message.get("more_body"):
            return BytesIO(b"".join(chunks))
    return None
