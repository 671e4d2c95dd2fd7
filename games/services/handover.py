"""Giving a guest's matches to the account that they have signed in to."""

from collections.abc import Collection
from uuid import UUID

from accounts.models import User
from core import live
from games.models import Match, Status
from games.services import clocks, departure, invitations, starter, talk
from games.services.holding import hold_all
from games.services.lock import Locked, lock


def give_matches(*, guest: User, account: User, except_for: Collection[UUID] = ()) -> None:
    """The account takes over each seat and invitation that it may, and the guest gives up the others.

    Both players stay locked until the caller's transaction ends.
    """
    with hold_all(lambda: departure.matches_of(guest), players=[guest, account]):
        guest.misses.update(user=account)  # The moves that were on time go with the seats.
        # Only when all the seats have moved is the account's reliability known.
        for match_id in _give_seats(guest, account, except_for):
            with lock(match_id) as room:
                starter.note_records(room)
                room.changed()
        for match_id in sorted(guest.invitations.values_list("match", flat=True)):
            with lock(match_id) as room:
                if _may_take_invitation(room, account) and invitations.withdraw(room, guest.pk):
                    invitations.hold_seat(room, account)
        departure.leave_everything(user=guest)
        # A match that has begun counts too, because a games night's next room copies whom it shuts out.
        shut_out_of = Match.objects.filter(removed=guest)
        for closed in shut_out_of.exclude(seats__user=account).exclude(invitations__user=account):
            closed.removed.add(account)
        live.hint(account.pk)


def _give_seats(guest: User, account: User, except_for: Collection[UUID]) -> list[UUID]:
    """Returns the rooms among the matches that the account has taken over.

    A series in which the account has played stays closed to it, even if it has no seat in the present game.
    """
    own_series = set(account.seats.exclude(match__series_id=None).values_list("match__series_id", flat=True))
    rooms = []
    for match_id in departure.matches_of(guest):
        if match_id in except_for:
            continue
        with lock(match_id) as locked:
            is_the_guests = locked.find_seat(guest) or locked.match.host_id == guest.pk
            if is_the_guests and locked.match.series_id not in own_series and _may_take_over(locked, account):
                _take_over(locked, guest, account)
                if locked.match.status == Status.OPEN:
                    rooms.append(match_id)
    return rooms


def _may_take_over(locked: Locked, account: User) -> bool:
    """Nobody has two seats in a match, or gets into a room whose host has shut them out."""
    match = locked.match
    if locked.find_seat(account):
        return False
    if match.status != Status.OPEN:
        return True
    is_blocked = match.host is not None and match.host.has_blocked(account)
    return not is_blocked and not match.removed.contains(account)


def _may_take_invitation(room: Locked, account: User) -> bool:
    host = room.match.host
    if not _may_take_over(room, account) or room.match.invitations.filter(user=account).exists():
        return False
    return host is not None and (host == account or invitations.may_invite(host, account))


def _take_over(locked: Locked, guest: User, account: User) -> None:
    match = locked.match
    if seat := locked.find_seat(guest):
        clocks.pass_to(locked, seat, account)
    if match.host_id == guest.pk:
        match.host = account
    match.invitations.filter(user=account).delete()
    talk.pass_on(match_id=match.id, guest=guest, account=account)
    locked.changed()
