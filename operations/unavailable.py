"""The answer to any request while the database is down: 503, and the reason."""

import logging
import sys
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from accounts import language_switch
from core import api, refusals
from core.database import DATABASE_FAILURES
from core.errors import first_line

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5


class DatabaseDownMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Later middleware reads the user, and Django offers `process_exception` only the errors of views.
        try:
            bool(request.user)
        except DATABASE_FAILURES as error:
            return database_down(request, error)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return database_down(request, exception) if isinstance(exception, DATABASE_FAILURES) else None


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's last resort. The database can also fail while a session is saved or a 404 page is drawn."""
    error = sys.exception()
    if isinstance(error, DATABASE_FAILURES):
        return database_down(request, error)
    return _page(request, 500)


def database_down(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.error("A request could not use the database: %s", first_line(error))
    response = (
        api.problem(refusals.database_down()) if request.path.startswith("/api/") else _page(request, 503)
    )
    response["Retry-After"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response


def _page(request: HttpRequest, status: int) -> HttpResponse:
    """It is drawn without the request, whose user and messages are in the database."""
    switch = language_switch.context_without_request(request)
    return HttpResponse(render_to_string(f"{status}.html", switch), status=status)
