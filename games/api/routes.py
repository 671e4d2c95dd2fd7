"""The routes under /api/v1/matches."""

from typing import Any
from uuid import UUID

from ninja import Query, Router
from ninja.errors import AuthenticationError

from accounts.api_auth import PUBLIC, PlayerRequest, ReaderRequest, reader
from accounts.http import asker
from core import limits
from core.api import Page, Paging
from games.api.schemas import (
    Actions,
    Invite,
    Join,
    MatchOut,
    MatchPage,
    MoveOut,
    NewBot,
    NewMatch,
    Resign,
    Say,
)
from games.models import Move, Status
from games.reading import access, history, lists, members, seen, watching
from games.reading.export import export
from games.reading.talk import SeenMessage, chat
from games.reading.values import SeenMatches
from games.rules import rules_for
from games.rules.record import RECORDS
from games.services import invitations, leaving, lobby, play, rematches, talk

router = Router(tags=["matches"])

# Version 1.0 ignored the body of a resignation, so this one is described here and read by hand.
RESIGN_BODY = {"requestBody": {"content": {"application/json": {"schema": Resign.model_json_schema()}}}}


@router.post("", response=MatchOut)
def create_match(request: PlayerRequest, body: NewMatch) -> MatchOut:
    """Open a room, with you as its host."""
    club = members.own_club(request.auth, body.club) if body.club else None
    room = lobby.create(
        host=request.auth, terms=body, salt=body.salt, games_night=body.games_night, club=club
    )
    return _answer(request, room.id)


@router.get("", response=MatchPage, **PUBLIC)
def list_matches(
    request: ReaderRequest,
    paging: Query[Paging],
    status: Status | None = None,
    mine: bool = False,
    game: str | None = None,
) -> MatchPage:
    """Public matches, your own and those of your private clubs, newest first."""
    user = reader(request)
    if mine and not user:
        raise AuthenticationError
    ids = lists.visible_ids(user, status=status, only_own=mine)
    if game:
        ids = ids.filter(game=rules_for(game).game)
    page: Page[UUID] = paging.page(request, ids, list)
    return MatchPage.of(seen.read_many(page.items, user), page.next)


@router.get("/watch", response=MatchPage, **PUBLIC)
def list_matches_to_watch(request: ReaderRequest) -> MatchPage:
    """The best of the public matches being played, as on the Watch page."""
    matches = SeenMatches()
    matches.extend(watching.listed_for(reader(request)))
    return MatchPage.of(matches, None)


@router.post("/join", response=MatchOut)
def join_match(request: PlayerRequest, body: Join) -> MatchOut:
    """Take a seat. Joining again confirms that you are ready."""
    match = lobby.join(match_id=access.by_code(request, body.code), user=request.auth, salt=body.salt)
    return _answer(request, match.id)


@router.get("/{uuid:match_id}", response=MatchOut, **PUBLIC)
def read_match(request: ReaderRequest, match_id: UUID, code: str = "") -> MatchOut:
    """To watch a private match, give its code."""
    access.require_access(match_id, reader(request), code)
    return MatchOut.of(seen.read(match_id, reader(request)))


@router.get("/{uuid:match_id}/moves", response=Page[MoveOut], **PUBLIC)
def list_moves(
    request: ReaderRequest, match_id: UUID, paging: Query[Paging], code: str = ""
) -> Page[MoveOut]:
    """What has happened, oldest first, as you may see it. Use `offset` to skip what you have read."""
    access.require_access(match_id, reader(request), code)
    match = seen.read(match_id, reader(request))

    def present(rows: list[Move]) -> list[MoveOut]:
        return [MoveOut.of(move, match) for move in history.see_rows(match, rows)]

    return paging.page(request, Move.objects.filter(match=match_id), present)


@router.get("/{uuid:match_id}/replay", response=dict[str, Any], **PUBLIC)
def export_match(request: ReaderRequest, match_id: UUID, code: str = "") -> Any:
    """A match that is over, as the file that `outpost verify` reads."""
    access.require_access(match_id, reader(request), code)
    limits.spend_on_reading(asker(request, reader(request)), moves=seen.read(match_id, None).steps)
    return RECORDS.dump(export(match_id))


@router.post("/{uuid:match_id}/bots", response=MatchOut)
def add_bot(request: PlayerRequest, match_id: UUID, body: NewBot) -> MatchOut:
    access.require_access(match_id, request.auth)
    lobby.add_bot(match_id=match_id, host=request.auth, level=body.level)
    return _answer(request, match_id)


@router.post("/{uuid:match_id}/invitations", response=MatchOut)
def invite(request: PlayerRequest, match_id: UUID, body: Invite) -> MatchOut:
    """Challenge a player by name. A seat is held for them, and they accept by joining."""
    access.require_access(match_id, request.auth)
    invitations.invite(match_id=match_id, host=request.auth, name=body.name)
    return _answer(request, match_id)


@router.post("/{uuid:match_id}/start", response=MatchOut)
def start_match(request: PlayerRequest, match_id: UUID) -> MatchOut:
    """Start with whoever is seated. Seat numbers are drawn now."""
    access.require_access(match_id, request.auth)
    lobby.start(match_id=match_id, host=request.auth)
    return _answer(request, match_id)


@router.post("/{uuid:match_id}/leave", response=MatchOut)
def leave_room(request: PlayerRequest, match_id: UUID) -> MatchOut:
    """Give up your seat or your invitation before the start."""
    access.require_access(match_id, request.auth)
    leaving.leave(match_id=match_id, user=request.auth)
    return _answer(request, match_id)


@router.post("/{uuid:match_id}/cancel", response=MatchOut)
def cancel_room(request: PlayerRequest, match_id: UUID) -> MatchOut:
    access.require_access(match_id, request.auth)
    leaving.cancel(match_id=match_id, host=request.auth)
    return _answer(request, match_id)


@router.put("/{uuid:match_id}/draft", response=MatchOut)
def save_draft(request: PlayerRequest, match_id: UUID, body: Actions) -> MatchOut:
    """Save what is played if time runs out. The answer shows the view after these actions."""
    access.require_access(match_id, request.auth)
    play.save_draft(match_id=match_id, user=request.auth, decision=body.decision, actions=body.actions)
    return MatchOut.of(seen.read(match_id, request.auth), after_draft=True)


@router.post("/{uuid:match_id}/moves", response=MatchOut)
def lock_in(request: PlayerRequest, match_id: UUID, body: Actions) -> MatchOut:
    """Play a whole decision. Sending the same move again succeeds and changes nothing."""
    access.require_access(match_id, request.auth)
    play.lock_in(match_id=match_id, player=request.auth, decision=body.decision, actions=body.actions)
    return _answer(request, match_id)


@router.post("/{uuid:match_id}/resign", response=MatchOut, openapi_extra=RESIGN_BODY)
def resign(request: PlayerRequest, match_id: UUID) -> MatchOut:
    """Give up this match. With `series`, give up the whole series that it is a game of."""
    access.require_access(match_id, request.auth)
    play.resign(match_id=match_id, user=request.auth, series=Resign.of(request.body).series)
    return _answer(request, match_id)


@router.post("/{uuid:match_id}/rematch", response=MatchOut)
def rematch(request: PlayerRequest, match_id: UUID) -> MatchOut:
    """Offer or accept a rematch. The answer is the new match."""
    access.require_access(match_id, request.auth)
    return _answer(request, rematches.ask(match_id=match_id, user=request.auth).id)


@router.get("/{uuid:match_id}/chat", response=Page[SeenMessage])
def read_chat(request: PlayerRequest, match_id: UUID, paging: Query[Paging]) -> Page[SeenMessage]:
    """The latest hundred messages, newest first."""
    access.require_access(match_id, request.auth)
    return paging.page(request, chat(seen.read(match_id, request.auth), request.auth), list)


@router.post("/{uuid:match_id}/chat", response=MatchOut)
def say(request: PlayerRequest, match_id: UUID, body: Say) -> MatchOut:
    access.require_access(match_id, request.auth)
    talk.say(match_id=match_id, user=request.auth, text=body.text)
    return _answer(request, match_id)


def _answer(request: PlayerRequest, match_id: UUID) -> MatchOut:
    return MatchOut.of(seen.read(match_id, request.auth))
