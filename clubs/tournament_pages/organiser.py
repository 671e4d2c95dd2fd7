"""The organiser's pages. They are not live, so nothing that is being typed is ever redrawn."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.http import SignedInRequest
from clubs.reading import seen
from clubs.reading.seen import SeenTournament
from clubs.refusals import no_such_table
from clubs.tournament_pages.acts import ACTS, Act, Correct
from clubs.tournaments.holding import require_organiser
from core.refusals import Refusal
from core.translation import translate


@login_required
def organise(request: SignedInRequest, tournament_id: UUID) -> HttpResponse:
    tournament, chosen = _as_organiser(request, tournament_id), request.POST.get("do")
    acts = [act(request.POST if act.prefix == chosen else None, tournament, request.user) for act in ACTS]
    sent = next((act for act in acts if act.is_bound), None)
    if sent and (response := _carry_out(request, sent)):
        return response
    # A refused form comes first, where its reason is in sight, and stays even if it is no longer on offer.
    shown = [*([sent] if sent else []), *(act for act in acts if act is not sent and act.is_offered())]
    invited = tournament.row.invitations.values_list("user__username", flat=True)
    return render(
        request, "tournaments/organise.html", {"row": tournament.row, "acts": shown, "invited": invited}
    )


@login_required
def correct(request: SignedInRequest, tournament_id: UUID, table_id: int) -> HttpResponse:
    tournament = _as_organiser(request, tournament_id)
    table = next((one for one in tournament.tables if one.id == table_id and not one.is_bye), None)
    if table is None:
        raise no_such_table()
    act = Correct(request.POST or None, tournament, request.user, table)
    context = {"row": tournament.row, "act": act, "table": table}
    return _carry_out(request, act) or render(request, "tournaments/correct.html", context)


def _as_organiser(request: SignedInRequest, tournament_id: UUID) -> SeenTournament:
    tournament = seen.read(tournament_id, request.user)
    require_organiser(tournament.row, request.user)
    return tournament


def _carry_out(request: SignedInRequest, act: Act) -> HttpResponse | None:
    """None means that the form is to be shown again, with its errors."""
    if not act.is_valid():
        return None
    if act.question() and "sure" not in request.POST:
        return render(request, "tournaments/confirm.html", {"row": act.row, "act": act})
    try:
        report = act.do()
    except Refusal as refusal:
        act.add_error(None, translate(refusal))
        return None
    for level, sentence in report:
        messages.add_message(request, level, sentence)
    return redirect(act.leads_to)
