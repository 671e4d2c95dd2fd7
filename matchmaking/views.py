"""The queue's forms, and the page on which a player waits."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.http import SignedInRequest
from accounts.resume import resumes_after_sign_up
from core.http import number_in
from core.refusals import NotNow
from core.translation import translate
from matchmaking import tickets
from matchmaking.models import Ticket
from matchmaking.pools import Pool
from matchmaking.regions import TICKET


def find(request: HttpRequest) -> HttpResponse:
    """A visitor becomes a guest. Where there are no guests, their press is kept while they sign up."""
    if request.method == "POST" and settings.GUESTS:
        tickets.check(_pool_in(request.POST))  # A form that is refused should make no guest.
        guests.player_or_new_guest(request)
    return _join(request)


@resumes_after_sign_up
def _join(request: SignedInRequest) -> HttpResponse:
    stakes = request.POST.get("stakes", "rated")
    ticket = tickets.join(
        user=request.user,
        pool=_pool_in(request.POST),
        rated=stakes != "unrated",
        accepts_unrated=stakes == "either",
    )
    return _go_on(ticket)


@login_required
def show(request: SignedInRequest, ticket_id: UUID) -> HttpResponse:
    tickets.stay(user=request.user)
    context = TICKET.context(request, str(ticket_id))
    if match := context["ticket"].match:
        return redirect(match)
    return render(request, "matchmaking/ticket.html", context)


@require_POST
@login_required
def accept_unrated(request: SignedInRequest, ticket_id: UUID) -> HttpResponse:
    return _go_on(tickets.accept_unrated(user=request.user, ticket_id=ticket_id))


@require_POST
@login_required
def cancel(request: SignedInRequest, ticket_id: UUID) -> HttpResponse:
    try:
        tickets.cancel(user=request.user, ticket_id=ticket_id)
    except NotNow as too_late:
        messages.warning(request, translate(too_late))
        return _go_on(tickets.own(user=request.user, ticket_id=ticket_id))
    return redirect("play")


def _go_on(ticket: Ticket) -> HttpResponse:
    return redirect(ticket.match or ticket)


def _pool_in(form: QueryDict) -> Pool:
    seats = number_in(form, "seats") if "seats" in form else 2
    return Pool(form.get("game", ""), form.get("pace", ""), seats)
