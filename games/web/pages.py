"""The pages around a match: home, finding and opening rooms, and the rules."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.http import SignedInRequest, reader
from accounts.resume import resumes_after_sign_up
from core.refusals import NotAllowed, NotFound, Refusal
from games.reading import access, lists, seen
from games.services import lobby
from games.terms import Terms
from games.web.boards import BOARDS, RULES_PAGES
from games.web.forms import RoomForm


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if user := reader(request):
        return render(request, "games/my_matches.html", {"mine": lists.my_matches(user), "boards": BOARDS})
    return render(request, "games/landing.html", {"boards": BOARDS})


@never_cache
def find_a_match(request: HttpRequest) -> HttpResponse:
    user = reader(request)
    context = {"boards": BOARDS, "rooms": lists.open_rooms(user), "running": lists.being_played(user)}
    return render(request, "games/play.html", context)


@never_cache
def counters(request: HttpRequest) -> HttpResponse:
    """The live counters in every page's header."""
    return render(request, "_counters.html")


@login_required
def next_match(request: SignedInRequest) -> HttpResponse:
    """The most urgent match but the one just left."""
    due = lists.decisions_due(request.user).exclude(
        match__code=access.normal_code(request.GET.get("after", ""))
    )
    seat = due.select_related("match").first()
    return redirect(seat.match if seat else "home")


def enter_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    try:
        access.by_code(request, typed)
    except NotFound as refusal:
        return render(request, "games/wrong_code.html", {"typed": typed, "problem": refusal}, status=404)
    return redirect("match", access.normal_code(typed))


@resumes_after_sign_up
def play_a_bot(request: SignedInRequest, game: str) -> HttpResponse:
    level, salt = request.POST.get("level", "recruit"), request.POST.get("salt", "")
    return redirect(lobby.play_a_bot(user=request.user, game=game, level=level, salt=salt))


@login_required(login_url="account_signup")
def new_room(request: SignedInRequest) -> HttpResponse:
    suggested = {name: request.GET[name] for name in ("game", "rivals", "rated") if name in request.GET}
    form = RoomForm(request.POST or None, terms=None, **suggested)

    def create(terms: Terms) -> str:
        salt, rivals = request.POST.get("salt", ""), form.cleaned_data["rivals"]
        return lobby.create(host=request.user, terms=terms, salt=salt, rivals=rivals).get_absolute_url()

    return _room_form(request, form, create)


@login_required
def edit_room(request: SignedInRequest, code: str) -> HttpResponse:
    match = seen.read(access.by_code(request, code), request.user)
    if not (match.you and match.you.is_host):
        raise NotAllowed("Only the host can change a room's settings.")

    def change(terms: Terms) -> str:
        lobby.change_terms(match_id=match.id, host=request.user, terms=terms)
        return match.url

    return _room_form(request, RoomForm(request.POST or None, terms=match.terms), change, match=match)


def learn(request: HttpRequest) -> HttpResponse:
    return render(request, "games/learn.html", {"boards": BOARDS})


def rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in BOARDS:
        raise Http404
    board = BOARDS[game]
    return render(request, board.template("rules"), {"board": board, **RULES_PAGES[game]()})


def _room_form(
    request: HttpRequest, form: RoomForm, save: Callable[[Terms], str], **context: Any
) -> HttpResponse:
    try:
        if form.is_valid():
            return redirect(save(form.terms()))
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    return render(request, "games/room_form.html", {"form": form, **context})
