"""The switch that every page has. templates/_languages.html draws it."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect

from accounts import languages
from accounts.http import reader
from core.http import way_back
from core.translation import require_offered


def context(request: HttpRequest) -> dict[str, Any]:
    """All that the switch needs. It reads nothing from the database, so an error page can have it too."""
    if languages.is_always_in_english(request):
        return {}
    return {"languages": settings.LANGUAGES, "this_page": _this_page(request)}


def context_without_request(request: HttpRequest) -> dict[str, Any]:
    """For a page that is drawn with no context processors."""
    return {**context(request), "csrf_token": get_token(request)}


def _this_page(request: HttpRequest) -> str:
    """The address that a form was sent to may have no page, so its answer leads back to the form."""
    if request.method == "GET":
        return request.get_full_path()
    try:
        came_from = urlsplit(request.META.get("HTTP_REFERER", ""))
    except ValueError:
        return "/"
    return came_from._replace(scheme="", netloc="").geturl() or "/"


def switch(request: HttpRequest) -> HttpResponse:
    response = redirect(way_back(request, "home"))
    if request.method == "POST":
        language = require_offered(request.POST.get("language", ""))
        if user := reader(request):
            languages.choose(user, language)
        languages.set_cookie(response, language)
    return response
