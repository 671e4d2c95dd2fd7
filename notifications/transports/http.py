"""Posting to an address that a player gave us."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from email.utils import parsedate_to_datetime

import requests
from django.utils import timezone

from notifications.reasons import Reason
from notifications.transports.base import Undelivered

TIMEOUT = 5


def is_allowed(url: str, known: re.Pattern[str], extra_origins: Sequence[str]) -> bool:
    """Matches the text up to the path, so no two URL parsers can disagree about the host."""
    is_plain = url.isascii() and url.isprintable() and " " not in url
    return is_plain and bool(
        known.match(url) or url.startswith(tuple(f"{origin}/" for origin in extra_origins))
    )


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Follows no redirect, as one could lead to a host that is not allowed."""


def post(
    send: Callable[[requests.Session], requests.Response], *, unreachable: Reason, refused: Reason
) -> requests.Response:
    """Returns a success, or a 404 or 410, after which the caller should forget the address."""
    try:
        with _Session() as session:
            response = send(session)
    except requests.RequestException:
        raise Undelivered(unreachable) from None
    status = response.status_code
    if 200 <= status < 300 or status in (404, 410):
        return response
    is_final = status < 500 and status not in (408, 429)
    raise Undelivered(refused, status=status, is_final=is_final, retry_after=_retry_after(response))


def _retry_after(response: requests.Response) -> timedelta:
    """The body comes first, because Discord's is in seconds even where its header is in milliseconds."""
    header = response.headers.get("Retry-After", "")
    unreadable = (ValueError, KeyError, TypeError, OverflowError)
    with suppress(*unreadable):
        return timedelta(seconds=float(response.json()["retry_after"]))
    with suppress(*unreadable):
        return timedelta(seconds=float(header))
    with suppress(*unreadable):
        return parsedate_to_datetime(header) - timezone.now()
    return timedelta()
