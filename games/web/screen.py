"""The big screen: a match on a television, while its players use their phones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.http import player, reader
from core import live, regions
from core.http import is_from_script
from core.refusals import Refusal
from core.regions import Region, Stamp, Watch
from core.translation import translate
from games.narration import NARRATORS
from games.reading import access, history, screen, stamps
from games.reading.screen import Broadcast
from games.services import lobby, rematches
from games.web import room
from games.web.boards import BOARDS
from games.web.boards.base import Board, Scene


def show(request: HttpRequest, code: str) -> HttpResponse:
    """The host's two buttons post here, so that the screen stays a screen."""
    match_id = access.by_code(request, code)
    if request.method != "POST":
        return _draw(request, match_id)
    try:
        if "again" in request.POST:
            rematch = rematches.ask(match_id=match_id, user=player(request))
            match_id, code = rematch.id, rematch.code
        elif "start" in request.POST:
            lobby.start(match_id=match_id, host=player(request))
    except Refusal as refusal:
        return _draw(request, match_id, refusal)
    return _draw(request, match_id) if is_from_script(request) else redirect("screen", code)


def _draw(request: HttpRequest, match_id: UUID, refusal: Refusal | None = None) -> HttpResponse:
    context = {**SCREEN.context(request, str(match_id)), "problem": refusal and translate(refusal)}
    template = SCREEN.template if is_from_script(request) else "games/screen/page.html"
    return render(request, template, context, status=refusal.status if refusal else 200)


def _read(request: HttpRequest, key: str, stamp: Stamp) -> dict[str, Any]:
    """The reader decides only whether the host's buttons show, and whether a private rematch is followed."""
    broadcast, user = screen.read(UUID(key)), reader(request)
    match, board = broadcast.match, BOARDS[broadcast.match.rules.game]
    access.require_still_open(match.id, match.club, user)
    context = {
        "match": match,
        "is_screen": True,
        "tagline": board.tagline,
        "is_host": bool(user and match.host and match.host.user_id == user.pk),
        "following": screen.following(match, user) if match.ended_at else None,
    }
    return context | (room.seats_to_fill(match) if match.view is None else _play(broadcast, board))


def _play(broadcast: Broadcast, board: Board) -> dict[str, Any]:
    match, standings = broadcast.match, broadcast.standings
    moves = history.recent_moves(match) if board.shows_moves else ()
    still_in = [seat for seat in match.seats if not seat.is_out]
    return {
        "frame": "games/screen/_frame.html",
        "board": board.draw(Scene(match, broadcast.rounds, moves)),
        "board_template": board.template("screen"),
        "standings": standings,
        "score_name": NARRATORS[board.game].score_name,
        "longest_bar": max(max(standing.score, standing.before) for standing in standings),
        "still_in": len(still_in),
        "locked_in": sum(not seat.is_waited_for for seat in still_in),
        "deadline_at": min((seat.deadline_at for seat in match.seats if seat.deadline_at), default=None),
    }


def _stamps(watches: Sequence[Watch]) -> Iterator[Stamp]:
    """These are a spectator's stamps. A player's own would move with each draft that they save."""
    return stamps.match_stamps([replace(watch, user_id=None) for watch in watches])


SCREEN = regions.register(
    Region("screen", "games/screen/_screen.html", lambda watch: [live.match_group(watch.key)], _stamps, _read)
)
