"""The pages around a match: home, finding a room, and the rules."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import guests
from accounts.http import SignedInRequest, player, reader
from core import live, regions
from core.refusals import NotFound
from core.regions import Region, Stamp
from games.reading import access, lists, stamps
from games.services import practice
from games.web import landing, match_page
from games.web.boards import BOARDS


def home(request: HttpRequest) -> HttpResponse:
    if reader(request):
        return render(request, "games/my_matches.html", MY_MATCHES.context(request))
    return render(request, "games/landing.html", {"boards": BOARDS, **landing.context()})


def find_a_match(request: HttpRequest) -> HttpResponse:
    return render(request, "games/play.html")


def _read_my_matches(request: HttpRequest, key: str, stamp: Stamp) -> dict[str, Any]:
    return {"mine": lists.my_matches(player(request)), "boards": BOARDS}


def _read_rooms(request: HttpRequest, key: str, stamp: Stamp) -> dict[str, Any]:
    user = reader(request)
    return {"rooms": lists.open_rooms(user), "running": lists.being_played(user)}


MY_MATCHES = regions.register(
    Region("mine", "games/_my_matches.html", regions.own_groups, stamps.own_matches_stamps, _read_my_matches)
)
ROOMS = regions.register(
    Region(
        "rooms", "games/_rooms.html", lambda watch: [live.ROOMS], stamps.public_matches_stamps, _read_rooms
    )
)


@login_required
def next_match(request: SignedInRequest) -> HttpResponse:
    """The most urgent match. From one that is still due it is the next in line, so each gets its turn."""
    codes = list(lists.decisions_due(request.user).values_list("match__code", flat=True))
    left = access.normal_code(request.GET.get("after", ""))
    if left in codes:
        codes = codes[codes.index(left) + 1 :] + codes[: codes.index(left)]
    return redirect("match", codes[0]) if codes else redirect("home")


def enter_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    try:
        access.by_code(request, typed)
    except NotFound as refusal:
        return match_page.wrong_code(request, typed, refusal)
    return redirect("match", access.normal_code(typed))


@guests.open_to_visitors
def play_a_bot(request: HttpRequest, game: str) -> HttpResponse:
    level, salt = request.POST.get("level", "recruit"), request.POST.get("salt", "")
    with guests.playing(request) as user:
        return redirect(practice.play_a_bot(user=user, game=game, level=level, salt=salt))


def learn(request: HttpRequest) -> HttpResponse:
    return render(request, "games/learn.html", {"boards": BOARDS})


def rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in BOARDS:
        raise Http404
    board = BOARDS[game]
    return render(request, board.template("rules"), {"board": board, **board.draw_rules()})
