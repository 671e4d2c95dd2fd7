"""Changing and resetting a password, and signing out everywhere."""

from allauth.account import views as allauth
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import mail, security
from accounts.http import SignedInRequest

# Where allauth keeps a reset link's key between opening the link and choosing the password.
RESET_KEY = "_password_reset_key"


def change_password(request: HttpRequest) -> HttpResponseBase:
    """The password and the session change together, or another tab could end the session in between."""
    if request.method != "POST":
        return allauth.password_change(request)
    with transaction.atomic():
        return allauth.password_change(request)


def set_password(request: HttpRequest) -> HttpResponseBase:
    """As `change_password`, for a player who has none yet."""
    if request.method != "POST":
        return allauth.password_set(request)
    with transaction.atomic():
        return allauth.password_set(request)


def reset_password(request: HttpRequest, uidb36: str, key: str) -> HttpResponseBase:
    """Allauth would store the link's key in the session's row. Here it waits in a cookie instead."""
    if kept := request.COOKIES.get(RESET_KEY):
        request.session[RESET_KEY] = kept
    response = allauth.password_reset_from_key(request, uidb36=uidb36, key=key)
    opened = request.session.pop(RESET_KEY, None)
    if opened and opened != kept:
        response.set_cookie(
            RESET_KEY,
            opened,
            path=request.path.rpartition("/key/")[0],
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


@login_required
def sign_out_everywhere(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/sign_out_everywhere.html")
    security.end_all_access(user=request.user)
    mail.warn(request.user, "signed_out")
    auth.logout(request)
    messages.success(request, _("You are signed out everywhere."))
    return redirect("account_login")
