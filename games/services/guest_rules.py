"""What a guest may not do in a room: take part in a rated one, or challenge a player by name."""

from accounts.models import User
from core.refusals import NotAllowed, NotNow
from games.services.lock import Locked


def require_may_enter(user: User, *, rated: bool) -> None:
    if rated and user.is_guest:
        raise NotAllowed("Rated matches are not for guests. Sign up to play them.", code="guest_not_rated")


def require_may_challenge(host: User) -> None:
    if host.is_guest:
        raise NotAllowed(
            "A guest cannot challenge by name. Send the room’s link, or sign up.",
            code="guest_cannot_challenge",
        )


def require_may_be_invited(user: User, *, rated: bool) -> None:
    if rated and user.is_guest:
        raise NotNow(
            "%(name)s is a guest, and cannot be in a rated room until they sign up.",
            code="guest_in_rated_room",
            name=user.username,
        )


def require_none_if_rated(room: Locked, host: User) -> None:
    """For new terms. They are refused, so that no guest loses a seat without the host meaning it."""
    if not room.match.rated:
        return
    require_may_enter(host, rated=True)
    invited = [invitation.user for invitation in room.match.invitations.select_related("user")]
    for user in [*(seat.user for seat in room.seats if seat.user), *invited]:
        require_may_be_invited(user, rated=True)
