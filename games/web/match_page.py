"""A match's one page: first its room, then its board, then its result."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any
from uuid import UUID

from django.db import Error
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from accounts.http import player, reader
from accounts.models import User
from core import live, regions
from core.http import go_to, is_from_script
from core.refusals import NotFound, Refusal
from core.regions import UNWATCHED, Parts, Region, Stamp, Watch
from core.translation import translate
from games.models import Match
from games.reading import access, history, lists, screen, seen, series, stamps, talk
from games.reading.stamps import MatchStamp
from games.reading.values import DamagedMatch, SeenMatch
from games.refusals import Damaged, nothing_to_show
from games.services import audit
from games.services.announcements import looked
from games.web import room
from games.web.boards import BOARDS
from games.web.boards.base import Board, Scene


def show(request: HttpRequest, code: str) -> HttpResponse:
    try:
        match_id = access.by_code(request, code)
    except NotFound as refusal:
        return wrong_code(request, code, refusal)
    return draw(request, match_id)


def wrong_code(request: HttpRequest, typed: str, refusal: NotFound) -> HttpResponse:
    context = {"typed": typed, "problem": translate(refusal)}
    return render(request, "games/wrong_code.html", context, status=refusal.status)


def game_of_series(request: HttpRequest, code: str, number: int | None = None) -> HttpResponse:
    """A game's code leads to the other games of its series, so a page needs no query to link to them."""
    return redirect(series.game_of(access.by_code(request, code), number))


def earlier_round(request: HttpRequest, code: str, number: int) -> HttpResponse:
    match = seen.read(access.by_code(request, code), reader(request))
    board = BOARDS[match.rules.game]
    with _blaming_damage(match.id):
        if not (context := board.draw_round(match, history.one_round(match, number))):
            raise nothing_to_show()
        context |= {"match": match, "last_played": history.last_round_played(match)}
        return render(request, board.template("round"), context)


def draw(
    request: HttpRequest, match_id: UUID, *, refusal: Refusal | None = None, **extra: Any
) -> HttpResponse:
    """The whole page, or for a script the region that changes."""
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
    if is_from_script(request):  # The board that asked has no place for this page.
        return go_to(request, match.url)
    return render(request, "games/damaged.html", {"damaged": match}, status=200 if match.is_void else 409)


def _draw(
    request: HttpRequest, match_id: UUID, refusal: Refusal | None, extra: dict[str, Any]
) -> HttpResponse:
    # A refused form is drawn again as it was typed.
    typed = request.POST if refusal or extra else None
    region = replace(MATCH, read=partial(_read, typed=typed))
    context = {**region.context(request, str(match_id)), "problem": refusal and translate(refusal), **extra}
    if known := request.headers.get("Outpost-Parts"):
        context["parts"] = Parts(known.split())
    template = MATCH.template if is_from_script(request) else "games/match.html"
    return render(request, template, context, status=refusal.status if refusal else 200)


def _read(
    request: HttpRequest, key: str, stamp: MatchStamp, typed: QueryDict | None = None
) -> dict[str, Any]:
    user = reader(request)
    match = seen.read(UUID(key), user)
    if not match.you:
        access.require_still_open(match.id, match.club, user)
    board = BOARDS[match.rules.game]
    context: dict[str, Any] = {"match": match, "tagline": board.tagline, "others_due": stamp.others_due}
    if match.ending != "voided":  # Its rules may be gone.
        context["options"] = board.describe_options(match.rules.options.load(match.terms.options))
    if match.is_games_night and match.ended_at and not match.you:
        context["following"] = screen.following(match, user)
    if match.ended_at and user and not user.is_guest:
        context["may_challenge"] = not match.series or match.series.is_over
    if match.you and user:
        context |= _rematch(match, user)
        context["is_first_move"] = _is_a_newcomers_first_move(match, user)
        context["is_needed_soon"] = match.is_live and not match.ended_at and not match.you.is_out
        if not request.META.get(UNWATCHED):
            looked.send(SeenMatch, match_id=match.id, user=user)
    return context | (room.context(match, user) if match.view is None else _board(match, board, typed))


def _read_talk(request: HttpRequest, key: str, stamp: Stamp) -> dict[str, Any]:
    return {"talk": talk.read(UUID(key), player(request))}


def _board(match: SeenMatch, board: Board, typed: QueryDict | None) -> dict[str, Any]:
    moves = history.recent_moves(match) if board.shows_moves else ()
    final_cards = history.final_cards(match) if match.ended_at else ()
    return {
        "frame": "games/_board.html",
        "board": board.draw(Scene(match, history.rounds(match), moves, final_cards, typed)),
        "board_template": board.template("board"),
        "time_out_template": board.template("_time_out"),
    }


def _is_a_newcomers_first_move(match: SeenMatch, user: User) -> bool:
    """Someone who came by a link or for a league has had no lesson, so their board says how to play."""
    opening_rounds = len(match.seats) if match.rules.round_name == "turn" else 1
    if not (match.decision and match.round <= opening_rounds) or match.is_lesson:
        return False
    return not lists.has_finished_one(user, match.rules.game)


def _rematch(match: SeenMatch, user: User) -> dict[str, Any]:
    """The rematch that this player may see, if one has been offered."""
    found = seen.read_many([match.rematch_id], user) if match.rematch_id else []
    rematch = found[0] if found else None
    if not (rematch and access.is_open_by_its_club(rematch.id, rematch.club, user)):
        return {}
    return {
        "rematch": rematch,
        "is_offered_rematch": lists.has_seat_for(rematch.id, user),
        "is_same_rematch": rematch.terms == match.terms.for_a_rematch(match.night_seats),
    }


def _seat_groups(watch: Watch) -> list[str]:
    return [live.seat_group(watch.key, watch.user_id)] if watch.user_id else []


def _match_groups(watch: Watch) -> list[str]:
    return [live.match_group(watch.key), *_seat_groups(watch), *regions.own_groups(watch)]


MATCH = regions.register(
    Region("match", "games/_match.html", _match_groups, stamps.match_stamps, _read, patience=0)
)
TALK = regions.register(
    Region("talk", "games/_talk.html", _seat_groups, stamps.talk_stamps, _read_talk, patience=0)
)
