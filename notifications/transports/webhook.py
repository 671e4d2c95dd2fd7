"""Discord and Slack. A webhook's address is a secret: it appears in no log and no page."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import requests
from django.conf import settings
from django.utils.translation import ngettext

from core.refusals import Illegal
from notifications.models import Preferences
from notifications.reasons import Reason
from notifications.transports import http
from notifications.transports.base import Item, Message, Sender, Undelivered

KNOWN = re.compile(r"https://(((ptb|canary)\.)?discord(app)?\.com/api/(v\d+/)?webhooks|hooks\.slack\.com)/")
DISCORD = re.compile(r"/api/(v\d+/)?webhooks/")
NEEDS_THREAD = re.compile(r'"code":\s*220001\b')  # Discord's code for a forum channel with no thread.
LIMIT = 2_000  # Discord's, in characters.

# Writes an item for one host, so that nothing in it is taken for markup or a mention.
Writer = Callable[[Item], str]


def check_address(url: str) -> None:
    if len(url) > 500 or not http.is_allowed(url, KNOWN, settings.EXTRA_WEBHOOK_ORIGINS):
        raise Illegal(
            "A webhook’s address starts with https://discord.com/api/webhooks/ or https://hooks.slack.com/. "
            "Whoever runs this site can allow other hosts.",
            code="bad_webhook_address",
        )


class Webhook(Sender):
    def addresses(self, preferences: Preferences) -> list[str]:
        return [""] if preferences.webhook_url else []

    def send(self, preferences: Preferences, address: str, message: Message) -> None:
        url = preferences.webhook_url
        stored = Preferences.objects.filter(pk=preferences.pk, webhook_url=url)
        deliver(url, partial(_fit, message), forget=lambda: stored.update(webhook_url=""))


def deliver(url: str, compose: Callable[[Writer], str], *, forget: Callable[[], object]) -> None:
    """Posts what `compose` makes with this host's writer. `forget` is called if the webhook is gone.

    Raises `Undelivered`.
    """
    if not http.is_allowed(url, KNOWN, settings.EXTRA_WEBHOOK_ORIGINS):
        raise Undelivered(Reason.WEBHOOK_REMOVED, is_final=True)
    request = _for_discord(compose) if DISCORD.search(url) else _for_slack(compose)

    def post(session: requests.Session) -> requests.Response:
        response = session.post(_with_version(url), timeout=http.TIMEOUT, **request)
        if response.status_code == 400 and NEEDS_THREAD.search(response.text):
            raise Undelivered(Reason.FORUM_CHANNEL, is_final=True)
        return response

    if not http.post(post, unreachable=Reason.WEBHOOK_UNREACHABLE, refused=Reason.WEBHOOK_REFUSED).ok:
        forget()
        raise Undelivered(Reason.WEBHOOK_GONE, is_final=True)


def _with_version(url: str) -> str:
    """The address that people copy from Discord names no version, and so gets one that is deprecated."""
    return re.sub(r"^(https?://[^/]+)/api/(v\d+/)?(?=webhooks/\d+/)", r"\1/api/v10/", url)


def _for_discord(compose: Callable[[Writer], str]) -> dict[str, Any]:
    def plain(text: str) -> str:
        return re.sub(r"([\\*_~`|<>\[\]@#])", r"\\\1", text)

    content = compose(
        lambda i: f"**{plain(i.about)}**\n{plain(f'{i.text} {i.deadline}').strip()}\n<{i.link}>"
    )
    # Without `wait`, Discord reports success before it knows.
    return {"json": {"content": content, "allowed_mentions": {"parse": []}}, "params": {"wait": "true"}}


def _for_slack(compose: Callable[[Writer], str]) -> dict[str, Any]:
    def plain(text: str) -> str:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    text = compose(lambda i: plain(f"{i.about}\n{f'{i.text} {i.deadline}'.strip()}\n{i.link}"))
    return {"json": {"text": text, "mrkdwn": False, "unfurl_links": False}}


def _fit(message: Message, write: Writer) -> str:
    parts = [write(item) for item in message.items]
    for shown in range(len(parts), 0, -1):
        more = [_more_in_the_inbox(len(parts) - shown)] if shown < len(parts) else []
        if len(text := "\n\n".join(parts[:shown] + more)) <= LIMIT:
            return text
    return f"{parts[0][: LIMIT - 1]}…"


def _more_in_the_inbox(count: int) -> str:
    more = ngettext("…and %(count)s more in your inbox.", "…and %(count)s more in your inbox.", count)
    return more % {"count": count}
