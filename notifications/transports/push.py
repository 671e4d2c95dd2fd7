"""Web Push."""

import base64
import hashlib
import json
import re
import time
from email.utils import parseaddr
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings

from notifications import site_values
from notifications.models import Preferences
from notifications.reasons import Reason
from notifications.transports import http
from notifications.transports.base import Message, Sender, Undelivered

KNOWN = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com"
    r"|([a-z0-9-]+\.)+(push\.services\.mozilla\.com|notify\.windows\.com|push\.apple\.com))/"
)
PUBLIC_HOST = re.compile(r"([\w-]+\.)+(?!(local|localhost)$)[a-z][\w-]*", re.IGNORECASE)
TOKEN_SECONDS = 6 * 3600
# The library's default of 0 loses a push if the phone is off.
KEEP_SECONDS = 24 * 3600
# Characters of at most 4 bytes. With the title and the link, that is under the 3,993 bytes of a push.
BODY_LIMIT = 700


def public_key() -> str:
    point = site_values.push_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


class Push(Sender):
    keeps_up_with_live_play = True

    def addresses(self, preferences: Preferences) -> list[str]:
        return [str(device.pk) for device in preferences.user.devices.all()]

    def send(self, preferences: Preferences, address: str, message: Message) -> None:
        device = preferences.user.devices.filter(pk=address).first()
        if not device or not http.is_allowed(device.endpoint, KNOWN, settings.EXTRA_PUSH_ORIGINS):
            raise Undelivered(Reason.DEVICE_REMOVED, is_final=True)
        first, *others = message.items
        lines = [
            f"{first.text} {first.deadline}".strip(),
            *(f"{i.about}: {i.text} {i.deadline}" for i in others),
        ]
        # News of the same matches replaces a push that is still waiting; news of others does not.
        topic = hashlib.sha256("".join(item.link for item in message.items).encode()).hexdigest()[:32]
        payload = {
            "title": message.subject,
            "body": "\n".join(lines)[:BODY_LIMIT],
            "url": first.link,
            "tag": topic,
        }
        headers = {"Topic": topic, "Urgency": "high", **_identity(device.endpoint)}

        def post(session: Any) -> Any:
            return pusher_for(device.endpoint, device.keys, session).send(
                json.dumps(payload, ensure_ascii=False).encode(),
                headers,
                ttl=KEEP_SECONDS,
                timeout=http.TIMEOUT,
            )

        if not http.post(post, unreachable=Reason.PUSH_UNREACHABLE, refused=Reason.PUSH_REFUSED).ok:
            device.delete()
            raise Undelivered(Reason.DEVICE_GONE, is_final=True)


def pusher_for(endpoint: str, keys: dict[str, str], session: Any = None) -> Any:
    """What encrypts and posts for one browser. It raises ValueError if the keys cannot be used."""
    # Loading this library would add a quarter to the start of every command, and few of them push.
    from pywebpush import WebPusher, WebPushException  # noqa: PLC0415

    try:
        return WebPusher({"endpoint": endpoint, "keys": dict(keys)}, requests_session=session)
    except WebPushException as error:
        raise ValueError(error.message) from error


def _identity(endpoint: str) -> dict[str, str]:
    service = urlsplit(endpoint)
    period = int(time.time() // TOKEN_SECONDS)
    return _signed_identity(f"{service.scheme}://{service.netloc}", _contact(), period, public_key())


@lru_cache(maxsize=64)
def _signed_identity(audience: str, contact: str, period: int, key: str) -> dict[str, str]:
    """Apple asks for a new token at most once an hour, so one serves for a whole period and outlasts it."""
    claims = {"aud": audience, "sub": contact, "exp": (period + 2) * TOKEN_SECONDS}
    headers: dict[str, str] = site_values.push_key().sign(claims)
    return headers


def _contact() -> str:
    """Apple refuses a contact at localhost or .local, and py-vapid refuses one whose host has no dot."""
    sender, site = parseaddr(settings.DEFAULT_FROM_EMAIL)[1], urlsplit(settings.SITE_URL).hostname or ""
    if PUBLIC_HOST.fullmatch(sender.rpartition("@")[2]):
        return f"mailto:{sender}"
    return f"https://{site}" if PUBLIC_HOST.fullmatch(site) else "mailto:nobody@example.org"
