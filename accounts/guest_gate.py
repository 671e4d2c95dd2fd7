"""Which pages a guest may use. A page that is added to the settings is closed to them until it is listed."""

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import guests
from accounts.http import reader
from core.http import View

# These set up ways into an account and ways to reach its owner, or they store files.
CLOSED = ("/settings/", "/replays/upload/")
# The last of these turns on pushes, which reach only the browser that the guest already has.
OPEN_SETTINGS = ("/settings/time/", "/settings/blocked/", "/settings/data/", "/settings/notices/remind-me/")


def look_after_guests(respond: View) -> View:
    """Middleware. To allauth's pages a guest is a visitor.

    So a guest can sign up, sign in, or reset the password of an account that they have, and none of those
    pages can give the guest itself an address, a password or a provider.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        user, path = reader(request), request.path_info
        if not (user and user.is_guest):
            return respond(request)
        guests.note_visit(request, user)
        if path.startswith("/accounts/") and path != "/accounts/logout/":
            request.META[guests.GUEST_META_KEY] = user
            request.user = AnonymousUser()
        elif _is_closed(path):
            return render(request, "accounts/not_for_guests.html", status=403)
        return respond(request)

    return middleware


def _is_closed(path: str) -> bool:
    return path.startswith(CLOSED) and path != "/settings/" and not path.startswith(OPEN_SETTINGS)
