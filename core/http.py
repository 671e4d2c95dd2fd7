"""Small things that every app’s views ask of a request."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect


def number_in(form: QueryDict, name: str) -> int:
    """Anything but a whole number is taken as 0."""
    text = str(form.get(name, "")).strip()
    return int(text) if text.isdecimal() and len(text) < 16 else 0


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """A redirect that leaves the page, where htmx would follow a plain one and swap in its answer."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)
