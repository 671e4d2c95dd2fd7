"""Finding a match. Its code is its key: a private one opens to its players, its host and whoever has it.

A private club's match is the exception. It opens to its players, its host and the club's members, with or
without its code, and to nobody else.
"""

from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.http import asker
from accounts.models import User
from core import codes, limits
from core.compiled import compiled
from core.refusals import NotFound
from games.models import Match
from games.models.match import CODE_LENGTH, InClub
from games.reading import members
from games.refusals import no_such_match


def normal_code(typed: str) -> str:
    """The room's code in what someone typed or pasted, or "" if there is none."""
    return codes.code_in(typed, length=CODE_LENGTH, link_prefix="/m/")


def by_code(request: HttpRequest, typed: str) -> UUID:
    """Past the limit on wrong codes a right one is refused too, or the limit would not stop a guesser."""
    # Guesses count by account where there is one, so a guesser cannot lock out a club at the same address.
    user = getattr(request, "auth", request.user)
    reader = user if isinstance(user, User) else None
    guesser = asker(request, reader)
    limits.WRONG_CODES.check(guesser)
    try:
        match_id, club = _find_with_club(typed)
        if not is_open_by_its_club(match_id, club, reader):
            raise _no_such_room(normal_code(typed))
        return match_id
    except NotFound:
        limits.WRONG_CODES.spend(guesser)
        raise


def find(typed: str) -> UUID:
    """For the operator, who may find any match."""
    return _find_with_club(typed)[0]


def _find_with_club(typed: str) -> tuple[UUID, InClub | None]:
    code = normal_code(typed)
    if not code:
        raise NotFound(
            "That is not a room code. A code has %(length)s letters and digits, like K7M2QX.",
            code="not_a_room_code",
            length=CODE_LENGTH,
        )
    for match_id, club_id, members_only in _with_code(code):
        return match_id, InClub(club_id, members_only) if club_id else None
    raise _no_such_room(code)


def _no_such_room(code: str) -> NotFound:
    return NotFound(
        "No room has the code %(room)s. Check it, or ask the host for the link.",
        code="no_such_room",
        room=code,
    )


@compiled
def _with_code(code: str) -> QuerySet[Match, Any]:
    return Match.objects.filter(code=code).values_list("id", "club_id", "members_only")


def is_open_by_its_club(match_id: UUID, club: InClub | None, reader: User | None) -> bool:
    """Someone who has left a private club keeps only the matches that they play in or host."""
    if members.lets_in(club, reader):
        return True
    own = Q(seats__user=reader) | Q(host=reader)
    return reader is not None and Match.objects.filter(own, pk=match_id).exists()


def require_still_open(match_id: UUID, club: InClub | None, reader: User | None) -> None:
    """For a live page or a socket, whose reader may have left the match's club since opening it."""
    if not is_open_by_its_club(match_id, club, reader):
        raise no_such_match()


def require_access(match_id: UUID, reader: User | None, code: str = "") -> None:
    """A stranger gets the same answer for a private match as for one that does not exist."""
    columns = ("private", "code", "host", "club_id", "members_only")
    if found := Match.objects.filter(pk=match_id).values_list(*columns).first():
        is_private, its_code, host_id, club_id, members_only = found
        if club_id and members_only:
            require_still_open(match_id, InClub(club_id, members_only), reader)
            return
        is_host = reader is not None and reader.pk == host_id
        if not is_private or its_code == normal_code(code) or is_host:
            return
    if reader and (
        reader.seats.filter(match=match_id).exists() or reader.invitations.filter(match=match_id).exists()
    ):
        return
    if _is_open_through_its_series(match_id, reader, code):
        return
    raise no_such_match()


def _is_open_through_its_series(match_id: UUID, reader: User | None, code: str) -> bool:
    """The code of any game of a series, or a seat in one, opens them all."""
    games = Match.objects.filter(series_id__in=Match.objects.filter(pk=match_id).values("series_id"))
    has_a_seat = reader is not None and games.filter(seats__user=reader).exists()
    return has_a_seat or games.filter(code=normal_code(code)).exists()
