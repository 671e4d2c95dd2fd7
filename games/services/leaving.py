"""Giving up a seat in a room, being removed from one, and closing it."""

from uuid import UUID

from django.db.models import Q

from accounts.models import User
from core.refusals import Illegal, NotFound
from games.models import Match, Status
from games.services import heartbeats, invitations, room_checks
from games.services.lock import Locked, lock


def leave(*, match_id: UUID, user: User) -> None:
    with lock(match_id) as locked:
        room_checks.require_open(locked.match)
        if _hosts_the_night(locked.match, user):
            # The host gives up only a seat, so a second tap cannot cost them the room.
            invitations.withdraw(locked, user.pk)
            if seat := locked.find_seat(user):
                locked.remove_seat(seat)
        else:
            step_out(locked, user)


def step_out(locked: Locked, user: User) -> None:
    """Give up a seat or an invitation. A host hands the room to the next person, if there is one."""
    match = locked.match
    was_invited = invitations.withdraw(locked, user.pk)
    if was_invited and match.host_id != user.pk:
        locked.announce("declined", match.host_id, subject=str(user.pk))
        return
    seat = locked.find_seat(user) if _hosts_the_night(match, user) else locked.seat_of(user)
    next_person = next((other.user for other in locked.seats if other.user and other != seat), None)
    has_another_host = match.is_games_night and match.host_id != user.pk
    if next_person is None and not has_another_host:
        close(locked, by=user)
        return
    if seat:
        locked.remove_seat(seat)
    if next_person and match.host_id == user.pk:
        _hand_over(locked, next_person)


def leave_club_rooms(*, user: User, club_id: UUID) -> None:
    """Give up every seat and invitation in the open rooms that are only for this club's members."""
    is_in_it = Q(seats__user=user) | Q(invitations__user=user) | Q(host=user)
    rooms = Match.objects.filter(is_in_it, club_id=club_id, members_only=True, status=Status.OPEN)
    for match_id in sorted(set(rooms.values_list("pk", flat=True))):
        with lock(match_id) as locked:
            if rooms.filter(pk=match_id).exists():  # It may have changed while this waited for the lock.
                step_out(locked, user)


def remove(*, match_id: UUID, host: User, seat_id: int) -> None:
    with room_checks.as_host(match_id, host) as locked:
        seat = next((seat for seat in locked.seats if seat.pk == seat_id), None)
        if seat is None:
            raise NotFound("That player has already left.", code="no_such_seat")
        if seat.user == host:
            raise Illegal(
                "You cannot remove yourself. Leave or cancel the room instead.", code="cannot_remove_host"
            )
        if seat.user:
            locked.match.removed.add(seat.user)
            locked.announce("removed", seat.user_id)
        locked.remove_seat(seat)


def cancel(*, match_id: UUID, host: User) -> None:
    with room_checks.as_host(match_id, host) as locked:
        close(locked, by=host)


def close(locked: Locked, why: str = "", *, by: User | None = None) -> None:
    """Everyone in the room is told, except the player who closed it. `operator.void` tells its players."""
    match = locked.match
    match.status, match.ended_at, match.ending = Status.CANCELLED, locked.now, why
    for invitation in match.invitations.all():
        invitations.withdraw(locked, invitation.user_id)
        locked.announce("room_closed", invitation.user_id)
    for seat in locked.seats:
        if seat.user != by and why != "voided":
            locked.announce("room_closed", seat.user_id)
    if why == "expired" and match.is_games_night and match.host and not locked.find_seat(match.host):
        locked.announce("room_closed", match.host_id)
    locked.changed()


def expire(room: Locked) -> None:
    """Close a room whose time has run out. If that happened during an outage, its time starts again."""
    due_at = room.match.due_at
    assert due_at
    if any(outage.start < due_at for outage in heartbeats.outages_since(due_at)):
        room.changed()
    else:
        close(room, "expired")


def _hand_over(locked: Locked, next_host: User) -> None:
    locked.match.host = next_host
    locked.changed()
    for invitation in locked.match.invitations.select_related("user"):
        if not invitations.may_invite(next_host, invitation.user):
            invitations.withdraw(locked, invitation.user_id)


def _hosts_the_night(match: Match, user: User) -> bool:
    return match.is_games_night and match.host_id == user.pk
