"""A match's one page: first its room, then its board, then its result."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import Error
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from accounts.http import reader
from accounts.models import User
from core import times
from core.http import go_to, is_htmx
from core.refusals import NotFound
from games.models import Match, Status
from games.reading import access, history, lists, seen, talk
from games.reading.seen import DamagedMatch, SeenMatch
from games.refusals import Damaged
from games.services import audit
from games.services.announcements import looked
from games.web.boards import BOARDS
from games.web.boards.base import Board, Scene


def show(request: HttpRequest, code: str) -> HttpResponse:
    try:
        match_id = access.by_code(request, code)
    except NotFound as refusal:
        return render(request, "games/wrong_code.html", {"typed": code, "problem": refusal}, status=404)
    return draw(request, match_id)


def earlier_round(request: HttpRequest, code: str, number: int) -> HttpResponse:
    match = seen.read(access.by_code(request, code), reader(request))
    board = BOARDS[match.rules.game]
    with _blaming_damage(match.id):
        if not (context := board.draw_round(match, history.one_round(match, number))):
            raise NotFound(f"That {match.rules.round_name} has nothing to show.")
        return render(request, board.template("round"), {"match": match, **context})


def draw(
    request: HttpRequest, match_id: UUID, *, refusal: Exception | None = None, **extra: Any
) -> HttpResponse:
    """The whole page, or for htmx the part that changes."""
    try:
        with _blaming_damage(match_id):
            return _draw(request, match_id, refusal, extra)
    except Damaged as damage:
        return _draw_damaged(request, seen.read_damaged(match_id, damage))


@contextmanager
def _blaming_damage(match_id: UUID) -> Iterator[None]:
    """A page that fails may be the first sign of damage. Marking the match then tells every list."""
    try:
        yield
    except Exception as error:
        if not isinstance(error, Error | NotFound) and _is_damaged(match_id):
            raise Damaged from error
        raise


def _is_damaged(match_id: UUID) -> bool:
    """Anyone may ask for the page, so the log of a match that is already marked is not folded again."""
    return Match.objects.filter(pk=match_id, is_damaged=True).exists() or bool(audit.inspect(match_id))


def _draw_damaged(request: HttpRequest, match: DamagedMatch) -> HttpResponse:
    if is_htmx(request):  # The board that asked has no place for this page.
        return go_to(request, match.url)
    response = render(request, "games/damaged.html", {"damaged": match}, status=200 if match.is_void else 409)
    add_never_cache_headers(response)
    return response


def _draw(
    request: HttpRequest, match_id: UUID, refusal: Exception | None, extra: dict[str, Any]
) -> HttpResponse:
    match = seen.read(match_id, reader(request))
    board = BOARDS[match.rules.game]
    context = {"match": match, "tagline": board.tagline, "problem": refusal, **extra}
    if match.ending != "voided":  # Its rules may be gone.
        context["options"] = board.describe_options(match.rules.options.load(match.terms.options))
    if match.you and (user := reader(request)):
        context |= _for_a_player(match, user)
        if "Outpost-Unwatched" not in request.headers:
            looked.send(SeenMatch, match_id=match.id, user=user)
    if match.view is None:
        context |= _room(request, match)
    else:
        context |= _board(match, board, typed=request.POST if refusal or "doubt" in extra else None)
    template = "games/_match.html" if is_htmx(request) else "games/match.html"
    response = render(request, template, context, status=refusal.status if refusal else 200)
    add_never_cache_headers(response)
    return response


def _room(request: HttpRequest, match: SeenMatch) -> dict[str, Any]:
    invited = lists.invited(match) if match.status == Status.OPEN else []
    return {
        "invited": invited,
        "is_invited": request.user in invited,
        "free_seats": range(match.terms.seats - len(match.seats) - len(invited)),
        "bot_levels": BOARDS[match.rules.game].levels,
    }


def _board(match: SeenMatch, board: Board, typed: QueryDict | None) -> dict[str, Any]:
    moves = history.recent_moves(match) if board.shows_moves else ()
    final_cards = history.final_cards(match) if match.ended_at else ()
    return {
        "frame": "games/_board.html",
        "board": board.draw(Scene(match, history.rounds(match), moves, final_cards, typed)),
        "board_template": board.template("board"),
        "if_time_runs_out": match.decision and _if_time_runs_out(match, board),
    }


def _for_a_player(match: SeenMatch, user: User) -> dict[str, Any]:
    context = {
        "chat": talk.chat(match, user),
        "note": talk.note(match, user),
        "others_due": lists.decisions_due(user).exclude(match=match.id).count(),
    }
    for room in seen.read_many([match.rematch_id] if match.rematch_id else [], user):
        context |= {
            "rematch": room,
            "is_offered_rematch": lists.has_seat_for(room.id, user),
            "is_same_rematch": room.terms == match.terms.for_a_rematch(),
        }
    return context


def _if_time_runs_out(match: SeenMatch, board: Board) -> str:
    played = board.if_time_runs_out(match)
    if match.reserve_to_come:
        return f"your reserve of {times.span(match.reserve_to_come)} starts; then {played}"
    return played
