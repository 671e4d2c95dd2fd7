"""The list of all tournaments, and the live lists on the home page, the Play page and a club's page."""

from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Count, Max, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.http import reader
from clubs import finding
from clubs.models import Tournament
from clubs.reading import lists
from core import regions
from core.paging import paginate
from core.regions import Region, Stamp, Watch
from games.reading.stamps import viewers

Status = Tournament.Status
STATUSES = {
    Status.OPEN: _("Open for entry"),
    Status.RUNNING: _("Being played"),
    Status.FINISHED: pgettext_lazy("several tournaments", "Finished"),
}


def index(request: HttpRequest) -> HttpResponse:
    status = next((one for one in STATUSES if one == request.GET.get("status")), Status.OPEN)
    page = paginate(request, lists.with_status(status, reader(request)))
    context = {"statuses": STATUSES.items(), "status": status, "page": page}
    return render(request, "tournaments/list.html", context)


def _read_own(request: HttpRequest, key: str, stamp: Stamp) -> dict[str, Any]:
    if not stamp[0]:  # The stamp has already found that there is none to show.
        return {}
    user = reader(request)
    return {"own": lists.own(user) if user else (), "open": lists.open_for_entry(user)[:1]}


def _read_club(request: HttpRequest, key: str, stamp: Stamp) -> dict[str, Any]:
    user = reader(request)
    club = finding.by_id(UUID(key), user)
    unfinished = club.tournaments.filter(status__in=lists.UNFINISHED).order_by("starts_at", "pk")
    return {"club": club, "tournaments": lists.for_cards(unfinished, user)}


def _own_stamps(watches: Sequence[Watch]) -> Iterator[Stamp]:
    """It follows the viewer's own tournaments. Of the others, it follows only which are open."""
    on_offer = Tournament.objects.filter(status=Status.OPEN).aggregate(
        count=Count("pk"), last=Max("created_at")
    )
    own = lists.progress_of_own(viewers(watches))
    for watch in watches:
        theirs = sorted(own.get(watch.user_id or 0, ()))
        yield bool(on_offer["count"] or theirs), regions.digest([on_offer, theirs])


def _club_stamps(watches: Sequence[Watch]) -> Iterator[Stamp]:
    unfinished = Tournament.objects.filter(
        club__in={watch.key for watch in watches}, status__in=lists.UNFINISHED
    )
    totals = unfinished.values_list("club").annotate(Count("pk"), Sum("version"))
    by_club = {str(club_id): (count, versions) for club_id, count, versions in totals}
    return (by_club.get(watch.key, (0, 0)) for watch in watches)


OWN = regions.register(
    Region("tournaments", "tournaments/_mine.html", regions.own_groups, _own_stamps, _read_own)
)
OF_CLUB = regions.register(
    Region("club-tournaments", "tournaments/_of_club.html", regions.own_groups, _club_stamps, _read_club)
)
