"""The pages that anyone sees of clubs: the list, a club's own page, and starting one."""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.http import SignedInRequest, reader
from clubs import finding, leaderboard, organising
from clubs.models import Membership
from clubs.models.clubs import LONGEST_DESCRIPTION, LONGEST_NAME
from clubs.reading import lists as tournaments
from core import live, regions
from core.paging import paginate
from core.refusals import Refusal
from core.regions import Region, Stamp, Watch
from core.translation import translate
from games.models import Match, Status
from games.reading import lists
from games.reading.stamps import viewers
from games.rules import GAMES

LEADERBOARD_ROWS = 20
TOURNAMENTS_SHOWN = 8


class WordsForm(forms.Form):
    """`clubs.organising` checks these, as it does for the API."""

    name = forms.CharField(
        label=pgettext_lazy("of a club or a tournament", "Name"),
        widget=forms.TextInput({"maxlength": LONGEST_NAME, "dir": "auto"}),
    )
    description = forms.CharField(
        label=gettext_lazy("Description"),
        required=False,
        widget=forms.Textarea({"maxlength": LONGEST_DESCRIPTION, "rows": 3, "dir": "auto"}),
    )


class NewClubForm(WordsForm):
    private = forms.BooleanField(
        label=gettext_lazy("Private: only for those with the link"),
        required=False,
        help_text=gettext_lazy(
            "Only members see a private club, its matches and its tournaments. Anyone can find and join a "
            "listed one. This cannot be changed later."
        ),
    )


def index(request: HttpRequest) -> HttpResponse:
    user, search = reader(request), request.GET.get("search", "")
    context = {
        "own": finding.own_clubs(user) if user else [],
        "listed": paginate(request, finding.listed_clubs(user, search)),
        "search": search,
        "own_tournaments": tournaments.own(user)[:TOURNAMENTS_SHOWN] if user else [],
        "open_tournaments": tournaments.open_for_entry(user)[:TOURNAMENTS_SHOWN],
    }
    return render(request, "clubs/index.html", context)


@login_required(login_url="account_signup")
def new(request: SignedInRequest) -> HttpResponse:
    """A club's id follows from its form's key and its name, so a double tap starts one club."""
    form, key = NewClubForm(request.POST or None, label_suffix=""), request.POST.get("key")
    key = key or secrets.token_urlsafe(12)
    if form.is_valid():
        chosen = form.cleaned_data
        digest = salted_hmac("new club", ascii((request.user.pk, key, chosen))).digest()
        try:
            club = organising.create(
                user=request.user,
                name=chosen["name"],
                description=chosen["description"],
                is_private=chosen["private"],
                club_id=UUID(bytes=digest[:16], version=4),
            )
            return redirect(club)
        except Refusal as refusal:
            form.add_error(None, translate(refusal))
    return render(request, "clubs/new.html", {"form": form, "key": key})


def show(request: HttpRequest, club_id: UUID) -> HttpResponse:
    user = reader(request)
    club = finding.by_id(club_id, user)
    game = request.GET.get("game", "")
    if game not in GAMES:
        played = Match.objects.filter(club_id=club.pk, status=Status.FINISHED).order_by("-ended_at")
        game = played.values_list("game", flat=True).first() or next(iter(GAMES))
    rows = leaderboard.rows(club, game)
    context = {
        "club": club,
        "own": club.memberships.filter(user=user).first() if user else None,
        "organisers": finding.organisers(club),
        "size": len(rows),
        "game": game,
        "board": paginate(request, rows, size=LEADERBOARD_ROWS),
    }
    return render(request, "clubs/club.html", context)


def _match_stamps(watches: Sequence[Watch]) -> Iterator[Stamp]:
    """As in the public lists, a move changes nothing. The stamp also moves when its reader leaves."""
    club_ids = {watch.key for watch in watches}
    unended = Match.objects.filter(club_id__in=club_ids, status__in=[Status.OPEN, Status.RUNNING])
    matches = defaultdict(list)
    for club_id, match_id, status, version in unended.values_list("club_id", "id", "status", "version"):
        matches[str(club_id)].append((match_id, version if status == Status.OPEN else 0))
    digests = {key: regions.digest(sorted(matches[key])) for key in club_ids}
    joined = Membership.objects.filter(club__in=club_ids, user__in=viewers(watches))
    members = {(str(club_id), user_id) for club_id, user_id in joined.values_list("club", "user")}
    return ((digests[watch.key], (watch.key, watch.user_id) in members) for watch in watches)


def _read_matches(request: HttpRequest, key: str, stamp: Stamp) -> dict[str, Any]:
    user = reader(request)
    return lists.of_club(finding.by_id(key, user).pk, user)


MATCHES = regions.register(
    Region("club-matches", "clubs/_matches.html", lambda watch: [live.ROOMS], _match_stamps, _read_matches)
)
