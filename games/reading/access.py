"""Finding a match. Its code is its key: a private one opens to its players, its host and whoever has it."""

import re
from urllib.parse import unquote
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.http import client_address
from accounts.models import User
from core import limits
from core.compiled import compiled
from core.refusals import NotFound
from games.models import Match
from games.models.match import CODE_LENGTH
from games.refusals import no_such_match

IN_A_LINK = re.compile(r"/m/([^/?#\s]+)", re.IGNORECASE)
CODE = re.compile(f"[A-Z0-9]{{{CODE_LENGTH}}}")


def normal_code(typed: str) -> str:
    """The code in what someone typed or pasted, or "" if there is none."""
    link = IN_A_LINK.search(typed)
    code = re.sub(r"[\W_]", "", unquote(link[1]) if link else typed).upper()
    return code if CODE.fullmatch(code) else ""


def by_code(request: HttpRequest, typed: str) -> UUID:
    """Past the limit on wrong codes a right one is refused too, or the limit would not stop a guesser."""
    # Guesses count by account where there is one, so a guesser cannot lock out a club at the same address.
    user = getattr(request, "auth", request.user)
    guesser = user.pk if isinstance(user, User) else client_address(request)
    limits.WRONG_CODES.check(guesser)
    try:
        return find(typed)
    except NotFound:
        limits.WRONG_CODES.spend(guesser)
        raise


def find(typed: str) -> UUID:
    code = normal_code(typed)
    if not code:
        raise NotFound(
            "That is not a room code. A code has %(length)s letters and digits, like K7M2QX.",
            code="not_a_room_code",
            length=CODE_LENGTH,
        )
    if found := _id_with_code(code):
        return found[0]
    raise NotFound(
        "No room has the code %(room)s. Check it, or ask the host for the link.",
        code="no_such_room",
        room=code,
    )


@compiled
def _id_with_code(code: str) -> QuerySet[Match, UUID]:
    return Match.objects.filter(code=code).values_list("id", flat=True)


def require_access(match_id: UUID, reader: User | None, code: str = "") -> None:
    """A stranger gets the same answer for a private match as for one that does not exist."""
    found = Match.objects.filter(pk=match_id).values_list("private", "code", "host").first()
    if found:
        is_private, its_code, host_id = found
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
