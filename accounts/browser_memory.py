"""What a browser may remember of the site."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from core.http import View

HAS_SIGNED_OUT = "outpost.has_signed_out"


def limit_what_is_remembered(respond: View) -> View:
    """Middleware. Back never shows a stored page, and signing out erases the text that scripts have kept."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response.setdefault("Cache-Control", "no-store")
        if request.META.get(HAS_SIGNED_OUT):
            response.set_cookie("signed_out", "yes", samesite="Lax")  # kept.js looks for it.
        return response

    return middleware


@receiver(user_logged_out)
def note_signing_out(request: HttpRequest, **kwargs: Any) -> None:
    request.META[HAS_SIGNED_OUT] = True
