"""The form that opens a room, and later changes its settings."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from accounts import guests
from accounts.http import SignedInRequest, reader
from accounts.models import User
from core.refusals import NotAllowed, Refusal
from core.translation import translate
from games.models import Match, Status
from games.reading import access, members, seen
from games.services import lobby
from games.terms import Terms
from games.web.forms import RoomForm


# Without scripts, Back must show this very form again, and not a new one that would open a second room.
# The form is sent to another address than its own, because sending it would otherwise empty that cache.
@cache_control(private=True, no_cache=True)
def new_room(request: HttpRequest) -> HttpResponse:
    """Each form has a key of its own, from which its room's id follows. So one form opens one room.

    A visitor who sends the form becomes a guest.
    """
    user = reader(request)
    if not (user or _is_open_to_visitor(request)):
        return redirect_to_login(request.get_full_path(), "account_signup")
    key = request.GET.get("sent") or secrets.token_urlsafe(12)
    if user and (room := Match.objects.filter(pk=_room_id(user, key)).first()):
        if request.method != "POST":
            return render(request, "games/room_opened.html", {"room": room})
        messages.info(request, _("That form had already opened this room, so no second one was opened."))
        return redirect(room)

    club = members.own_club(user, request.GET["club"]) if user and "club" in request.GET else None
    suggestible = ("game", "rivals", "rated", "games_night", "seats", "turn_seconds")
    suggested = {name: request.GET[name] for name in suggestible if name in request.GET}
    form = RoomForm(request.POST or None, terms=None, **suggested)

    def create(terms: Terms) -> str:
        with (
            guests.playing(request, name=request.POST.get("name", "").strip() or None) as host,
            suppress(IntegrityError),  # The same form was sent twice at once, and the other request won.
        ):
            lobby.create(
                host=host,
                terms=terms,
                salt=request.POST.get("salt", ""),
                rivals=form.cleaned_data["rivals"],
                match_id=_room_id(host, key),
                games_night=form.cleaned_data["games_night"],
                club=club,
            )
        return Match.objects.get(pk=_room_id(host, key)).get_absolute_url()

    return _room_form(request, form, create, key=key, club=club)


def _is_open_to_visitor(request: HttpRequest) -> bool:
    """A form with no field for a name was a player's, who has been signed out since."""
    needs_an_account = any(name in request.GET for name in ("club", "rivals", "rated"))
    was_a_players = request.method == "POST" and "name" not in request.POST
    return settings.GUESTS and not needs_an_account and not was_a_players


def _room_id(host: User, key: str) -> UUID:
    return UUID(bytes=salted_hmac("new room", f"{host.pk}:{key}").digest()[:16], version=4)


@login_required
def edit_room(request: SignedInRequest, code: str) -> HttpResponse:
    match = seen.read(access.by_code(request, code), request.user)
    if match.status != Status.OPEN and request.method != "POST":  # Back can lead here after the start.
        return redirect(match.url)
    if not match.is_hosted_by_you:
        raise NotAllowed("Only the host can change a room's settings.", code="not_host")

    def change(terms: Terms) -> str:
        lobby.change_terms(match_id=match.id, host=request.user, terms=terms)
        return match.url

    return _room_form(
        request, RoomForm(request.POST or None, terms=match.terms), change, match=match, club=match.club
    )


def _room_form(
    request: HttpRequest, form: RoomForm, save: Callable[[Terms], str], **context: Any
) -> HttpResponse:
    try:
        if form.is_valid():
            return redirect(save(form.terms()))
    except Refusal as refusal:
        form.add_error(None, translate(refusal))
    return render(request, "games/room_form.html", {"form": form, **context})
