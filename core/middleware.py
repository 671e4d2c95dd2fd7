from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core import deleted_rows
from core.http import View
from core.refusals import Refusal
from core.translation import translate


class RefusalMiddleware:
    """A refusal that no view had a better place for gets a page of its own."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if deleted_rows.is_broken_link(exception):
            exception = deleted_rows.refusal_for(exception)
        if not isinstance(exception, Refusal):
            return None
        return render(request, "refused.html", {"reason": translate(exception)}, status=exception.status)


def reload_tabs_of_version_1(respond: View) -> View:
    """A tab that was opened before the upgrade cannot draw today's pages. Only its htmx sends this header."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if "HX-Current-URL" in request.headers:
            response["HX-Refresh"] = "true"
        return response

    return middleware
