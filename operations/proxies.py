"""Middleware for requests that come from a proxy or a load balancer."""

import logging
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from core.http import View

logger = logging.getLogger(__name__)

PROBED_PATHS = ("/healthz", "/metrics")


def accept_probes(respond: View) -> View:
    """A load balancer or Prometheus asks a process by its IP address, which is not an allowed host.

    Neither answer holds a link, so the host can safely be ignored there.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path in PROBED_PATHS:
            request.META["HTTP_HOST"] = "localhost"
        return respond(request)

    return middleware


def allow_fewer_proxies(respond: View) -> View:
    """Allauth raises if X-Forwarded-For has fewer entries than OUTPOST_PROXIES.

    A proxy of ours wrote every entry of such a list, so its first one stands for the client.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if header := request.META.get("HTTP_X_FORWARDED_FOR"):
            entries = header.split(",")
            missing = settings.ALLAUTH_TRUSTED_PROXY_COUNT - len(entries)
            if missing > 0:
                _warn_once()
                request.META["HTTP_X_FORWARDED_FOR"] = ",".join([entries[0]] * missing + entries)
        return respond(request)

    return middleware


@cache
def _warn_once() -> None:
    logger.warning(
        "A request came with fewer addresses in X-Forwarded-For than OUTPOST_PROXIES. If all do, visitors "
        "share one rate limit: name the outer proxy in OUTPOST_TRUSTED_PROXIES, or lower OUTPOST_PROXIES."
    )
