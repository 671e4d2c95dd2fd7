"""Joining a club by its code, its link or its page, and leaving it."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import guests
from accounts.http import SignedInRequest, asker, reader
from accounts.resume import resumes_after_sign_up
from clubs import finding, membership
from clubs.models import Club
from core.direction import isolated
from core.refusals import NotAllowed, NotFound, Refusal
from core.translation import translate
from games.web import pages


def enter_code(request: HttpRequest) -> HttpResponse:
    return invitation(request, request.GET.get("code", ""))


def enter_any_code(request: HttpRequest) -> HttpResponse:
    """The Play page's field takes a club's code or link as well as a room's."""
    typed = request.GET.get("code", "")
    return invitation(request, typed) if finding.normal_code(typed) else pages.enter_code(request)


def invitation(request: HttpRequest, code: str) -> HttpResponse:
    """Opening a link joins nobody. It shows the club's name and size, and a button."""
    user = reader(request)
    try:
        club = finding.by_code(code, guesser=asker(request, user))
    except NotFound as refusal:
        context = {"typed": code, "problem": translate(refusal)}
        return render(request, "clubs/wrong_code.html", context, status=404)
    if club.has_member(user):
        return redirect(club)
    return _draw_invitation(request, club)


def _draw_invitation(request: HttpRequest, club: Club, refused: Refusal | None = None) -> HttpResponse:
    kept_out = ""
    try:
        if user := reader(request):
            membership.require_welcome(club, user)
    except NotAllowed as refusal:
        kept_out = translate(refusal)
    problem, status = (translate(refused), refused.status) if refused else ("", 200)
    shown = {"club": club, "size": finding.members(club).count(), "kept_out": kept_out, "problem": problem}
    return render(request, "clubs/invitation.html", shown, status=status)


def join_by_code(request: HttpRequest, code: str) -> HttpResponse:
    """A visitor who types a name joins as a guest. Any other visitor signs up or in first."""
    if not guests.is_arriving_by_name(request):
        return _join_by_code(request, code=code)
    # This comes first, so that a wrong code counts against the visitor's network and not a new guest.
    club = finding.by_code(code, guesser=asker(request, None))
    try:
        with guests.playing(request, name=request.POST["name"]) as guest:
            membership.join(club=club, user=guest)
    except Refusal as refusal:
        return _draw_invitation(request, club, refusal)
    return _welcome(request, club)


@resumes_after_sign_up
def _join_by_code(request: SignedInRequest, code: str) -> HttpResponse:
    return _join(request, finding.by_code(code, guesser=request.user.pk))


@resumes_after_sign_up
def join_listed(request: SignedInRequest, club_id: UUID) -> HttpResponse:
    return _join(request, finding.by_id(club_id, request.user))


def _join(request: SignedInRequest, club: Club) -> HttpResponse:
    membership.join(club=club, user=request.user)
    return _welcome(request, club)


def _welcome(request: HttpRequest, club: Club) -> HttpResponse:
    messages.success(request, _("You are a member of %(club)s.") % {"club": isolated(club.name)})
    return redirect(club)


@login_required
def leave(request: SignedInRequest, club_id: UUID) -> HttpResponse:
    if request.method != "POST":
        return redirect("club", club_id)
    try:
        with suppress(NotFound):  # After the first of two taps, a private club is already out of sight.
            club = finding.by_id(club_id, request.user)
            membership.leave(club=club, user=request.user)
            messages.success(request, _("You have left %(club)s.") % {"club": isolated(club.name)})
    except Refusal as refusal:
        messages.error(request, translate(refusal))
        return redirect("club_members", club_id)
    return redirect("clubs")
