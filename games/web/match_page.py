"""A match's one page: first its room, then its board, then its result."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRedirect

from accounts.http import reader
from games import wording
from games.announcements import looked
from games.bots import BOTS
from games.models import Status
from games.reading import access, history, lists, seen, talk
from games.reading.seen import SeenMatch
from games.refusals import NotFound, status_of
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
    if not (context := board.draw_round(match, history.one_round(match, number))):
        raise NotFound(f"That {match.rules.round_name} has nothing to show.")
    return render(request, board.template("round"), {"match": match, **context})


def draw(
    request: HttpRequest, match_id: UUID, *, refusal: Exception | None = None, **extra: Any
) -> HttpResponse:
    """The whole page, or for htmx the part that changes."""
    match = seen.read(match_id, reader(request))
    board = BOARDS[match.rules.game]
    context = {
        "match": match,
        "link": f"{settings.SITE_URL}{match.url}"
        if settings.SITE_URL
        else request.build_absolute_uri(match.url),
        "options": []
        if match.ending == "voided"
        else board.describe_options(match.rules.options.load(match.terms.options)),
        "tagline": board.tagline,
        "problem": refusal,
        **extra,
    }
    if match.you and (user := reader(request)):
        context |= {
            "chat": talk.chat(match, user),
            "note": talk.note(match, user),
            "others_due": lists.decisions_due(user).exclude(match=match.id).count(),
        }
        if "Outpost-Unwatched" not in request.headers:
            looked.send(SeenMatch, match_id=match.id, user=user)
    if match.view is None:
        context |= _room(request, match)
    else:
        typed = request.POST if refusal or "doubt" in extra else None
        final_cards = history.final_cards(match) if match.ended_at else ()
        scene = Scene(
            match,
            history.rounds(match),
            history.recent_moves(match) if board.shows_moves else (),
            final_cards,
            typed,
        )
        context |= {
            "frame": "games/_board.html",
            "board": board.draw(scene),
            "board_template": board.template("board"),
            "if_time_runs_out": match.decision and _if_time_runs_out(match, board),
            **_rematch(request, match),
        }
    template = "games/_match.html" if is_htmx(request) else "games/match.html"
    response = render(request, template, context, status=status_of(refusal) if refusal else 200)
    add_never_cache_headers(response)
    return response


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def _room(request: HttpRequest, match: SeenMatch) -> dict[str, Any]:
    invited = lists.invited(match) if match.status == Status.OPEN else []
    return {
        "invited": invited,
        "is_invited": request.user in invited,
        "free_seats": range(match.terms.seats - len(match.seats) - len(invited)),
        "bot_levels": list(BOTS[match.rules.game]),
    }


def _rematch(request: HttpRequest, match: SeenMatch) -> dict[str, Any]:
    if not (match.rematch_id and match.you):
        return {}
    room = seen.read(match.rematch_id, reader(request))
    return {
        "rematch": room,
        "is_offered_rematch": request.user in lists.invited(room),
        "is_same_rematch": room.terms == replace(match.terms, auto_start=True),
    }


def _if_time_runs_out(match: SeenMatch, board: Board) -> str:
    you, played = match.you, board.if_time_runs_out(match)
    if (
        match.decision
        and match.decision.is_untouched
        and you
        and you.reserve_seconds
        and not you.is_on_reserve
    ):
        return f"your reserve of {wording.span(you.reserve_seconds)} starts; then {played}"
    return played
