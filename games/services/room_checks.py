"""What must be true of a room before it is changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from accounts.models import User
from core.refusals import NotAllowed, NotNow
from core.sentences import plural_sentence
from games.models import Match, Status
from games.services.lock import Locked, lock


@contextmanager
def as_host(match_id: UUID, user: User) -> Iterator[Locked]:
    with lock(match_id) as locked:
        require_host(locked.match, user)
        require_open(locked.match)
        yield locked


def require_host(match: Match, user: User) -> None:
    if match.host_id != user.pk:
        raise NotAllowed("Only the host can do that.", code="not_host")


def require_open(match: Match) -> None:
    if match.status == Status.RUNNING:
        raise NotNow("This match has already started.", code="match_started")
    if match.status == Status.CANCELLED:
        raise NotNow("This room was closed.", code="room_closed")
    if match.status != Status.OPEN:
        raise NotNow("This match is over.", code="match_over")


def require_space(locked: Locked) -> None:
    seats = locked.match.seat_count
    if len(locked.seats) >= seats:
        raise NotNow(
            plural_sentence(
                "This room is full: its %(count)s seat is taken.",
                "This room is full: all %(count)s seats are taken.",
                count=seats,
            ),
            code="room_full",
        )
    if seats_taken_or_held(locked) >= seats:
        raise NotNow(
            plural_sentence(
                "This room is full: its %(count)s seat is taken or held for an invited player.",
                "This room is full: all %(count)s seats are taken or held for invited players.",
                count=seats,
            ),
            code="room_full",
        )


def seats_taken_or_held(locked: Locked) -> int:
    return len(locked.seats) + locked.match.invitations.count()
