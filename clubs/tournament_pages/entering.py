"""A player's buttons: entering, checking in and withdrawing."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import guests
from accounts.http import SignedInRequest
from accounts.models import User
from accounts.resume import resumes_after_sign_up
from clubs import finding, membership
from clubs.reading import access
from clubs.tournaments import entries
from core.refusals import NotFound, Refusal
from core.translation import translate


def join(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """A visitor who types a name enters as a guest. Any other visitor signs up or in first."""
    if not guests.is_arriving_by_name(request):
        return _join(request, tournament_id=tournament_id)
    with _telling_why_not(request):
        if "with_club" in request.POST:
            # A tournament may not be locked while its club is, so the entry has a transaction of its own.
            with guests.playing(request, name=request.POST["name"]) as guest:
                _join_its_club(tournament_id, guest)
            entries.join(tournament_id=tournament_id, user=guest)
        else:
            with guests.playing(request, name=request.POST["name"]) as guest:
                entries.join(tournament_id=tournament_id, user=guest)
    return redirect("tournament", tournament_id)


@resumes_after_sign_up
def _join(request: SignedInRequest, tournament_id: UUID) -> HttpResponse:
    with _telling_why_not(request):
        if "with_club" in request.POST:
            _join_its_club(tournament_id, request.user)
        entries.join(tournament_id=tournament_id, user=request.user)
    return redirect("tournament", tournament_id)


def _join_its_club(tournament_id: UUID, user: User) -> None:
    if club := access.find(tournament_id, user).club:
        membership.join(club=finding.by_id(club.pk, user), user=user)


@login_required
def check_in(request: SignedInRequest, tournament_id: UUID) -> HttpResponse:
    if request.method == "POST":
        with _telling_why_not(request):
            entries.check_in(tournament_id=tournament_id, user=request.user)
    return redirect("tournament", tournament_id)


@login_required
def withdraw(request: SignedInRequest, tournament_id: UUID) -> HttpResponse:
    """Opening the page asks, and its form withdraws. It also declines an invitation."""
    tournament = access.find(tournament_id, request.user)
    if request.method == "POST":
        with _telling_why_not(request):
            entries.withdraw(tournament_id=tournament_id, user=request.user)
            messages.success(request, _("You are not taking part."))
        return redirect(tournament)
    return render(request, "tournaments/withdraw.html", {"row": tournament})


@contextmanager
def _telling_why_not(request: HttpRequest) -> Iterator[None]:
    """A refusal is shown on the tournament's page, unless there is no such page for this reader."""
    try:
        yield
    except NotFound:
        raise
    except Refusal as refusal:
        messages.error(request, translate(refusal))
