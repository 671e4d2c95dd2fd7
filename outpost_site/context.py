from functools import partial
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from accounts import guests, language_switch
from games.rules import GAMES
from notifications import site_values


def site(request: HttpRequest) -> dict[str, Any]:
    # The header's links to sign in and up lead back, so that an invitation survives them.
    back = request.GET.get("next") if request.path.startswith("/accounts/") else request.path
    return {
        **language_switch.context(request),
        "game_names": GAMES,
        "guests_allowed": settings.GUESTS,
        "guest_set_aside": guests.set_aside(request),
        "has_mail_server": settings.HAS_MAIL_SERVER,
        "address_to_share": partial(_address_to_share, request),
        "is_only_on_this_computer": lambda: _is_local(urlsplit(_address_to_share(request)).netloc),
        "back_here": f"?{urlencode({'next': back})}" if back and back != "/" else "",
    }


def _address_to_share(request: HttpRequest) -> str:
    """The host of a club evening browses 127.0.0.1, which would lead each friend to their own device."""
    host = request.get_host()
    return site_values.address() if settings.SITE_URL or _is_local(host) else f"{request.scheme}://{host}"


def _is_local(host: str) -> bool:
    return split_domain_port(host)[0] in ("127.0.0.1", "localhost", "0.0.0.0", "[::1]")
