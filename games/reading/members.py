"""Who is a member of which club. Clubs are an app above this one, which provides its table at start-up."""

from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.models import User
from core.refusals import NotFound
from games.models.match import InClub

_memberships: QuerySet[Any]


def provide(memberships: QuerySet[Any]) -> None:
    """Each row has a `user`, and a `club` with `is_private`."""
    global _memberships
    _memberships = memberships


def is_member(club: InClub, user: User | None) -> bool:
    return user is not None and _memberships.filter(club=club.id, user=user).exists()


def lets_in(club: InClub | None, user: User | None) -> bool:
    """Whether a match's club lets this user see it or join it. Only a private club costs a query."""
    return club is None or not club.members_only or is_member(club, user)


def own_club(user: User, club_id: UUID | str) -> InClub:
    """The club in which a member opens a room. A stranger cannot tell whether it exists."""
    for found, is_private in _memberships.filter(user=user).values_list("club", "club__is_private"):
        if str(found) == str(club_id):
            return InClub(found, members_only=is_private)
    raise NotFound("You are not a member of that club.", code="no_such_club")


def in_a_private_club_of(reader: User | None) -> Q:
    """A condition on matches."""
    if reader is None:
        return Q(pk__in=[])
    return Q(members_only=True, club_id__in=_memberships.filter(user=reader).values("club"))
