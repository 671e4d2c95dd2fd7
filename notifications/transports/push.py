"""Web Push."""

import base64
import hashlib
import json
import re
import time
from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from pywebpush import WebPusher, WebPushException

from accounts.models import User
from games.rules.errors import Illegal
from notifications import site_values
from notifications.models import Device, Preferences
from notifications.transports import http
from notifications.transports.base import Message, Sender, Undelivered

KNOWN = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com"
    r"|([a-z0-9-]+\.)+(push\.services\.mozilla\.com|notify\.windows\.com|push\.apple\.com))/"
)
MOST_DEVICES = 10
# The library's default of 0 loses a push if the phone is off.
KEEP_SECONDS = 24 * 3600
# Characters of at most 4 bytes. With the title and the link, that is under the 3,993 bytes of a push.
BODY_LIMIT = 700


def public_key() -> str:
    point = site_values.push_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def subscribe(*, user: User, subscription: Any) -> None:
    """`subscription` is the browser's own JSON. A browser belongs to whoever subscribed with it last."""
    try:
        endpoint = subscription["endpoint"]
        keys = {name: subscription["keys"][name] for name in ("p256dh", "auth")}
        if not all(re.fullmatch(r"[\w=-]{16,100}", key, re.ASCII) for key in keys.values()):
            raise ValueError
        WebPusher({"endpoint": endpoint, "keys": dict(keys)}).encode(b"trial")
        is_allowed = len(endpoint) <= 2000 and http.is_allowed(endpoint, KNOWN, settings.EXTRA_PUSH_ORIGINS)
    except (KeyError, TypeError, ValueError, AttributeError, WebPushException):
        raise Illegal("The browser sent a push subscription that cannot be used.") from None
    if not is_allowed:
        raise Illegal("This browser’s push service is not one that this site sends to.")
    Device.objects.update_or_create(endpoint=endpoint, defaults={"user": user, "keys": keys})
    for oldest in user.devices.order_by("-pk")[MOST_DEVICES:]:
        oldest.delete()


class Push(Sender):
    keeps_up_with_live_play = True

    def addresses(self, preferences: Preferences) -> list[str]:
        return [str(device.pk) for device in preferences.user.devices.all()]

    def send(self, preferences: Preferences, address: str, message: Message) -> None:
        device = preferences.user.devices.filter(pk=address).first()
        if not device or not http.is_allowed(device.endpoint, KNOWN, settings.EXTRA_PUSH_ORIGINS):
            raise Undelivered("That device was removed.", is_final=True)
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
            pusher = WebPusher(
                {"endpoint": device.endpoint, "keys": dict(device.keys)}, requests_session=session
            )
            return pusher.send(
                json.dumps(payload, ensure_ascii=False).encode(),
                headers,
                ttl=KEEP_SECONDS,
                timeout=http.TIMEOUT,
            )

        if not http.post("The push service", post).ok:
            device.delete()
            raise Undelivered("That device no longer takes pushes, so we have removed it.", is_final=True)


def _identity(endpoint: str) -> dict[str, str]:
    service, contact = urlsplit(endpoint), parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    claims = {
        "aud": f"{service.scheme}://{service.netloc}",
        "sub": f"mailto:{contact}",
        "exp": int(time.time()) + 3600,
    }
    headers: dict[str, str] = site_values.push_key().sign(claims)
    return headers
