"""Giving a guest's matches to the account that they have signed in to."""

from uuid import UUID

from accounts.models import User
from core import live
from games.models import Match, Status
from games.services import departure, invitations, starter
from games.services.holding import hold
from games.services.lock import Locked, lock


def give_matches(*, guest: User, account: User) -> None:
    """The account takes over each seat and invitation that it may, and the guest gives up the others."""
    invited = list(guest.invitations.values_list("match", flat=True))
    with hold([*_matches_of(guest), *invited]):
        guest.misses.update(user=account)  # The moves that were on time go with the seats.
        # Only when all the seats have moved is the account's reliability known.
        for match_id in _give_seats(guest, account):
            with lock(match_id) as room:
                starter.note_records(room)
                room.changed()
        for match_id in sorted(invited):
            with lock(match_id) as room:
                if _may_take_invitation(room, account) and invitations.withdraw(room, guest.pk):
                    invitations.hold_seat(room, account)
        departure.leave_everything(user=guest)
        shut_out_of = Match.objects.filter(removed=guest, status=Status.OPEN)
        for closed in shut_out_of.exclude(seats__user=account).exclude(invitations__user=account):
            closed.removed.add(account)
        live.hint(account.pk)


def _give_seats(guest: User, account: User) -> list[UUID]:
    """Returns the rooms among the matches that the account has taken over.

    A series in which the account has played stays closed to it, even if it has no seat in the present game.
    """
    own_series = set(account.seats.exclude(match__series_id=None).values_list("match__series_id", flat=True))
    rooms = []
    # They are listed again, because the next game of a series may have started before they were held.
    for match_id in _matches_of(guest):
        with lock(match_id) as locked:
            if locked.match.series_id not in own_series and _may_take_over(locked, account):
                _take_over(locked, guest, account)
                if locked.match.status == Status.OPEN:
                    rooms.append(match_id)
    return rooms


def _matches_of(guest: User) -> list[UUID]:
    seated = guest.seats.values_list("match", flat=True)
    hosted = Match.objects.filter(host=guest).values_list("pk", flat=True)
    return sorted({*seated, *hosted})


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
        seat.user = account
    if match.host_id == guest.pk:
        match.host = account
    match.invitations.filter(user=account).delete()
    guest.chat_messages.filter(match=match).update(author=account)
    if not account.notes.filter(match=match).exists():
        guest.notes.filter(match=match).update(user=account)
    locked.changed()
