"""Who is in a club and who organises it. Each change holds the club's lock, and leaves it an organiser."""

from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.finding import own_name
from accounts.models import User
from clubs import club_notices, finding
from clubs.announcements import member_leaving
from clubs.models import Club, Membership
from clubs.organising import as_organiser, locked, require_organiser
from core import limits
from core.json_text import quote
from core.refusals import Illegal, NotAllowed, NotFound, NotNow
from games.services import leaving


def join(*, club: Club, user: User) -> None:
    """The caller found the club by its code, or listed. Joining again is harmless."""
    with locked(club) as current:
        if current.has_member(user):
            return
        if current.closed_at or (current.is_private and current.code != club.code):
            raise finding.no_such_club()
        require_welcome(current, user)
        limits.CLUBS.allow(user.memberships.count())
        limits.CLUB_MEMBERS.allow(current.memberships.count())
        current.memberships.create(user=user)


def require_welcome(club: Club, user: User) -> None:
    if club.removed.contains(user):
        raise NotAllowed(
            "You were removed from this club. An organiser can let you join again.", code="removed_from_club"
        )
    if _is_blocked_from(club, user):
        raise NotAllowed("An organiser of this club is not playing with you.", code="blocked")


def is_shut_out(club: Club, user: User) -> bool:
    return club.removed.contains(user) or _is_blocked_from(club, user)


def _is_blocked_from(club: Club, user: User) -> bool:
    """A block removes nobody who is a member already."""
    return finding.organisers(club).filter(blocked=user).exists() and not club.has_member(user)


@transaction.atomic
def leave(*, club: Club, user: User) -> None:
    """The only organiser must hand the club on first. If nobody could take it, it closes."""
    if not club.has_member(user):
        return
    _step_out(club, user)
    with locked(club) as current:
        current.memberships.filter(user=user).delete()
        if not finding.organisers(current).exists():
            if _possible_organisers(current).exists():
                raise _last_organiser()
            _close_for_want_of_an_organiser(current)


@transaction.atomic
def remove(*, club: Club, organiser: User, name: str) -> None:
    """The member cannot join again until `readmit`."""
    require_organiser(club, organiser)
    member = _member_called(club, name).user
    if member == organiser:
        raise Illegal("You cannot remove yourself. Leave the club instead.", code="own_name")
    _step_out(club, member)
    # The organiser is checked again under the lock, so two organisers cannot remove each other.
    with as_organiser(club, organiser) as current:
        was_member, _ = current.memberships.filter(user=member).delete()
        current.removed.add(member)
        if was_member:
            club_notices.tell(member, club_notices.REMOVED, current)


def readmit(*, club: Club, organiser: User, name: str) -> None:
    """Let a removed player join again. Whether they do is up to them."""
    with as_organiser(club, organiser) as current:
        if player := User.objects.named(name):
            current.removed.remove(player)
            club_notices.take_back_removals(current, [player])


def add_organiser(*, club: Club, organiser: User, name: str) -> None:
    with as_organiser(club, organiser) as current:
        member = _member_called(current, name)
        if member.user.is_guest:
            raise NotAllowed(
                "%(name)s is a guest, and cannot organise a club until they sign up.",
                code="guest_cannot_organise",
                name=member.user.username,
            )
        _promote(member)


def step_down(*, club: Club, organiser: User) -> None:
    with as_organiser(club, organiser) as current:
        current.memberships.filter(user=organiser).update(is_organiser=False)
        if not finding.organisers(current).exists():
            raise _last_organiser()


@transaction.atomic
def hand_on(*, club: Club, organiser: User, name: str) -> None:
    """The named member becomes an organiser, and this one stays as a member."""
    add_organiser(club=club, organiser=organiser, name=name)
    if User.objects.named(name) == organiser:
        raise own_name()
    step_down(club=club, organiser=organiser)


@transaction.atomic
def close(*, club: Club) -> None:
    """For the site's operator."""
    for member in finding.members(club):
        _step_out(club, member.user)
    with locked(club) as current:
        _close(current)


@transaction.atomic
def replace_as_organiser(*, user: User) -> None:
    """For a ban or a deletion. A club that only this player organised goes to its longest-standing member.

    Every club of theirs is locked, because one may be being handed on to them at this moment.
    """
    for club in Club.objects.filter(memberships__user=user).order_by("pk"):
        with locked(club) as current:
            current.memberships.filter(user=user).update(is_organiser=False)
            if finding.organisers(current).exists():
                continue
            heirs = _possible_organisers(current).exclude(user=user).order_by("joined_at", "pk")
            if heir := heirs.filter(user__kind=User.Kind.PERSON).first() or heirs.first():
                _promote(heir)
            else:
                _close_for_want_of_an_organiser(current)


def forget(*, user: User) -> None:
    """For a deletion. The rows go while the clubs are locked, so nobody can hand one on to this account."""
    replace_as_organiser(user=user)
    user.memberships.all().delete()


def take_over_from_guest(*, guest: User, account: User) -> None:
    """The account takes the guest's clubs. Signing in escapes no removal, and no organiser's block."""
    for club in Club.objects.filter(Q(memberships__user=guest) | Q(removed=guest)).distinct():
        if is_shut_out(club, account):
            leave(club=club, user=guest)
        with locked(club) as current:
            if current.has_member(account):
                continue
            # The guest stays a member until they are deleted, or the club's tournaments would drop them.
            if guests_own := current.memberships.filter(user=guest).first():
                current.memberships.create(user=account, joined_at=guests_own.joined_at)
            if current.removed.contains(guest):
                current.removed.add(account)


def _step_out(club: Club, user: User) -> None:
    """This comes before the club's lock. If the change is then refused, the transaction undoes it."""
    leaving.leave_club_rooms(user=user, club_id=club.pk)
    if club.is_private:
        club_notices.take_back(user, club)
    member_leaving.send(Club, club=club, user=user)


@transaction.atomic
def _step_out_all(club: Club, user_ids: list[int]) -> None:
    for user in User.objects.filter(pk__in=user_ids):
        _step_out(club, user)


def _member_called(club: Club, name: str) -> Membership:
    player = User.objects.named(name)
    if player and (member := finding.members(club).filter(user=player).first()):
        return member
    raise NotFound(
        "No member of this club is called %(name)s.", code="no_such_member", name=quote(name.strip())
    )


def _possible_organisers(club: Club) -> QuerySet[Membership]:
    return club.memberships.filter(user__is_active=True).exclude(user__kind=User.Kind.GUEST)


def _promote(member: Membership) -> None:
    if not member.is_organiser:
        member.is_organiser = True
        member.save(update_fields=["is_organiser"])
        club_notices.tell(member.user, club_notices.ORGANISER, member.club)


def _close_for_want_of_an_organiser(club: Club) -> None:
    """Guests may be left in it. Their rooms are locked before a club, so they step out after the commit."""
    left_behind = list(club.memberships.values_list("user", flat=True))
    transaction.on_commit(partial(_step_out_all, club, left_behind))
    _close(club)


def _close(club: Club) -> None:
    club.memberships.all().delete()
    club.removed.clear()
    club.posts.all().delete()
    club.closed_at, club.webhook_url, club.description = club.closed_at or timezone.now(), "", ""
    club.save(update_fields=["closed_at", "webhook_url", "description"])


def _last_organiser() -> NotNow:
    return NotNow("You are the club’s only organiser. Hand it on to a member first.", code="last_organiser")
