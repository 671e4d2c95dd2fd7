"""Small things that every app’s views ask of a request."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme

from core.translation import ENGLISH

View = Callable[[HttpRequest], HttpResponse]


def in_english(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view that gives a file for programs to read. Its refusals still come in the reader's language."""

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        with translation.override(ENGLISH):
            response = view(request, **kwargs)
        response["Content-Language"] = ENGLISH
        return response

    return wrapper


def number_in(form: QueryDict, name: str) -> int:
    """Anything but a whole number is taken as 0."""
    text = str(form.get(name, "")).strip()
    return int(text) if text.isdecimal() and len(text) < 16 else 0


def is_from_script(request: HttpRequest) -> bool:
    """Whether a page's script sent it and wants only what changes. The header's name is customary."""
    return "HX-Request" in request.headers


def wants_no_drawing(request: HttpRequest) -> bool:
    """Whether a page's script is saving something by itself, and wants an empty answer or JSON."""
    return is_from_script(request) and request.headers.get("Accept") == "application/json"


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """A redirect that leaves the page. A script's request would follow a plain one out of sight."""
    return HttpResponse(headers={"HX-Redirect": url}) if is_from_script(request) else redirect(url)


def way_back(request: HttpRequest, otherwise: str) -> str:
    """The path in a form's `next`, if it is on this site."""
    back = request.POST.get("next", "")
    return back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else otherwise
