"""The browsers that take a player's pushes. Each is tied to its session, so that signing out ends it."""

import re
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction

from accounts.models import User
from core.refusals import Illegal, NotFound
from notifications.models import Device
from notifications.transports import http, push

MOST_DEVICES = 10
IN_SESSION = "push_devices"


def add(*, user: User, subscription: Any, session: SessionBase) -> None:
    """`subscription` is the browser's own JSON. A browser belongs to whoever subscribed with it last."""
    endpoint, keys = _read(subscription)
    device, _created = Device.objects.update_or_create(
        endpoint=endpoint, defaults={"user": user, "keys": keys}
    )
    _tie(device, session)
    for oldest in user.devices.order_by("-pk")[MOST_DEVICES:]:
        oldest.delete()


@transaction.atomic
def renew(*, user: User, old_endpoint: str, subscription: Any, session: SessionBase) -> None:
    """Follows a browser that may have replaced its subscription. It never turns push back on."""
    endpoint, keys = _read(subscription)
    devices = {device.endpoint: device for device in user.devices.all()}
    device = devices.get(endpoint) or devices.get(old_endpoint)
    if device is None:
        raise NotFound("Push is off for this device.", code="push_off")
    if (device.endpoint, device.keys) != (endpoint, keys):
        Device.objects.filter(endpoint=endpoint).exclude(pk=device.pk).delete()
        Device.objects.filter(pk=device.pk).update(endpoint=endpoint, keys=keys)
    _tie(device, session)


def remove_own(*, user: User, session: SessionBase) -> None:
    user.devices.filter(pk__in=session.get(IN_SESSION, [])).delete()


def remove_others(*, user: User, session: SessionBase) -> None:
    user.devices.exclude(pk__in=session.get(IN_SESSION, [])).delete()


def _tie(device: Device, session: SessionBase) -> None:
    if device.pk not in (tied := session.get(IN_SESSION, [])):
        session[IN_SESSION] = [*tied, device.pk][-MOST_DEVICES:]


def _read(subscription: Any) -> tuple[str, dict[str, str]]:
    try:
        endpoint = subscription["endpoint"]
        keys = {name: subscription["keys"][name] for name in ("p256dh", "auth")}
        if not all(re.fullmatch(r"[\w=-]{16,100}", key, re.ASCII) for key in keys.values()):
            raise ValueError
        push.pusher_for(endpoint, keys).encode(b"trial")
        is_allowed = len(endpoint) <= 2000 and http.is_allowed(
            endpoint, push.KNOWN, settings.EXTRA_PUSH_ORIGINS
        )
    except (KeyError, TypeError, ValueError, AttributeError):
        raise Illegal(
            "The browser sent a push subscription that cannot be used.", code="bad_push_subscription"
        ) from None
    if not is_allowed:
        raise Illegal(
            "This browser’s push service is not one that this site sends to.", code="unknown_push_service"
        )
    return endpoint, keys
