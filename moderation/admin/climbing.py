"""The page of likely cases of climbing by beating fresh accounts, and voiding their matches."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from core.paging import paginate
from games.models import Match
from games.services import operator
from leaderboards import climbing
from moderation.admin.base import confirmation, site

CASES_A_PAGE = 20


def cases(request: HttpRequest) -> HttpResponse:
    match_admin = site.get_model_admin(Match)
    may_void = match_admin.has_change_permission(request)
    if not match_admin.has_view_permission(request) or (request.method == "POST" and not may_void):
        raise PermissionDenied
    found = climbing.likely_cases()
    if request.method == "POST":
        return _void(request, found)
    context = {
        **site.each_context(request),
        "title": "Suspicious wins",
        "page": paginate(request, found, size=CASES_A_PAGE),
        "limits": climbing,
        "may_void": may_void,
    }
    return render(request, "admin/climbing.html", context)


def _void(request: HttpRequest, found: list[climbing.Case]) -> HttpResponse:
    """Only what the operator saw and ticked is voided, even if the case has grown since."""
    listed = {str(win.match.pk): win.match for case in found for win in case.wins}
    ticked = set(request.POST.getlist("_selected_action"))
    matches = [match for key, match in listed.items() if key in ticked]
    if not matches:
        messages.error(request, "Nothing was voided: tick at least one match that is still listed.")
    elif "sure" not in request.POST:
        warning = "They will have no result, and all ratings are worked out again. This cannot be undone."
        return confirmation(request, "Void these matches?", warning, matches)
    else:
        with transaction.atomic():
            voided = operator.void_together(match_ids=[match.pk for match in matches])
            for match in voided:
                site.get_model_admin(Match).log_change(request, match, "voided as a suspicious win.")
        messages.success(request, f"Voided {len(voided)} match{pluralize(len(voided), 'es')}.")
    return redirect("admin:climbing")
