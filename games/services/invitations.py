"""Holding a seat in a room for a player, and taking it back."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import Q

from accounts.finding import player_called
from accounts.models import User
from core import limits, live
from core.refusals import Illegal, NotAllowed, NotNow
from games.models import Invitation, Match, Source
from games.reading import members
from games.services import guest_rules, room_checks
from games.services.lock import Locked, lock


def invite(*, match_id: UUID, host: User, name: str) -> None:
    """Challenge a player by name: they get a notice, and a seat is held for them."""
    guest_rules.require_may_challenge(host)
    invite_by_name(match_id=match_id, host=host, name=name)


def invite_by_name(*, match_id: UUID, host: User, name: str) -> None:
    """As `invite`, but a guest may do this too, which is how they offer a rematch."""
    limits.INVITATIONS.spend(host.pk)
    with room_checks.as_host(match_id, host) as locked:
        invitee = player_called(name)
        if locked.find_seat(invitee) or locked.match.invitations.filter(user=invitee).exists():
            raise NotNow("%(name)s already has a seat here.", code="already_seated", name=invitee.username)
        if invitee == host:
            raise Illegal("You cannot invite yourself. Take a seat instead.", code="cannot_invite_host")
        if invitee.has_blocked(host):
            raise NotAllowed(
                "%(name)s is not taking invitations from you.", code="blocked", name=invitee.username
            )
        if not members.lets_in(locked.match.club, invitee):
            raise NotAllowed(
                "%(name)s is not a member of this room’s club.", code="members_only", name=invitee.username
            )
        guest_rules.require_may_be_invited(invitee, rated=locked.match.rated)
        room_checks.require_space(locked)
        locked.match.removed.remove(invitee)
        hold_seat(locked, invitee)


def hold_seat(locked: Locked, user: User) -> None:
    """Send an invitation. The caller checks that there is space, and that no block forbids it."""
    Invitation.objects.create(match=locked.match, user=user)
    locked.announce("invitation", user.pk)
    locked.changed()


def may_invite(host: User, guest: User) -> bool:
    """Whether the site may send or keep an invitation on the host's behalf. `guest` is the invited player."""
    return guest != host and guest.is_active and not (guest.has_blocked(host) or host.has_blocked(guest))


def ask_the_others_again(locked: Locked, host: User) -> None:
    """Each other player's seat becomes an invitation, unless a block stands between them and the host."""
    for seat in list(locked.seats):
        if seat.user and seat.user != host:
            locked.remove_seat(seat)
            if may_invite(host, seat.user):
                hold_seat(locked, seat.user)
            else:
                locked.announce("removed", seat.user_id)


def withdraw_invitation(*, match_id: UUID, host: User, user_id: int) -> None:
    with room_checks.as_host(match_id, host) as locked:
        if not withdraw(locked, user_id):
            return
        locked.announce("removed", user_id)
        # A player who has only declined a rematch is still offered the seat on the old match's page.
        # Marking this player as removed ends that offer.
        if Match.objects.filter(rematch=match_id).exists():
            locked.match.removed.add(user_id)


def withdraw_between(*, user: User, others: Collection[int]) -> None:
    """Take back every invitation from this user to one of the others, and from one of them to this user."""
    between = Q(user=user, match__host__in=others) | Q(user__in=others, match__host=user)
    for invitation in Invitation.objects.filter(between).order_by("match_id"):
        with lock(invitation.match_id) as locked:
            withdraw(locked, invitation.user_id)


def withdraw(locked: Locked, user_id: int) -> bool:
    deleted, _ = locked.match.invitations.filter(user_id=user_id).delete()
    if deleted:
        live.hint(user_id)
        locked.changed()
    return bool(deleted)


def drop_unanswered(*, match: Match) -> None:
    """For a match that is starting, whose lock the caller holds."""
    # The queue and tournaments invite nobody to a match, and start hundreds at once.
    if match.source not in (Source.QUEUE, Source.TOURNAMENT):
        match.invitations.all().delete()
