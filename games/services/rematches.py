"""Playing again: the first to ask opens a room with a seat held for each of the others, who then join it."""

from uuid import UUID

from accounts.models import User
from core.refusals import NotNow
from games.bots import BOTS
from games.models import Match, Source, Status
from games.reading import lists
from games.services import lobby
from games.services.lock import Locked, lock
from games.terms import Terms


def ask(*, match_id: UUID, user: User, salt: str = "") -> Match:
    """Accept the offer that stands for this player, or else make one."""
    with lock(match_id) as old:
        old.seat_of(user)
        if old.match.status not in (Status.FINISHED, Status.ABANDONED):
            raise NotNow("A rematch comes after the match is over.", code="match_not_over")
        room = old.match.rematch
        if room is None or not _has_a_place(room, user):
            return _offer(old, user, salt)
    # The old match's lock is released first, because deleting an account locks the two in the other order.
    with lock(room.id) as offer:
        if not offer.find_seat(user) and Terms.of(offer.match).ask_more_than(Terms.of(old.match)):
            raise NotNow(
                "The rematch has other settings now. See them in room %(room)s, and join there.",
                code="rematch_changed",
                room=room.code,
            )
        return lobby.join(match_id=room.id, user=user, salt=salt)


def _has_a_place(room: Match, user: User) -> bool:
    is_seated = not room.has_ended and room.seats.filter(user=user).exists()
    return is_seated or lists.has_seat_for(room.id, user)


def _offer(old: Locked, host: User, salt: str) -> Match:
    terms = Terms.of(old.match).for_a_rematch()
    rivals = [seat.name for seat in old.seats if seat.user and lobby.may_invite(host, seat.user)]
    bots = [seat.bot if seat.bot in BOTS[terms.game] else "recruit" for seat in old.seats if seat.bot]
    room = lobby.create(host=host, terms=terms, salt=salt, rivals=rivals, bots=bots, source=Source.REMATCH)
    # While an earlier offer has invitations open, the old match keeps pointing to it for those players.
    if not (old.match.rematch and old.match.rematch.invitations.exists()):
        old.match.rematch = room
        old.changed()
    return room
