"""Who is a member of which club. Clubs are an app above this one, which provides its table at start-up."""

from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.models import User

_memberships: QuerySet[Any]


def provide(memberships: QuerySet[Any]) -> None:
    """Each row has a `club` and a `user`."""
    global _memberships
    _memberships = memberships


def is_member(club_id: UUID | None, user: User | None) -> bool:
    return user is not None and _memberships.filter(club=club_id, user=user).exists()


def in_a_private_club_of(reader: User | None) -> Q:
    """A condition on matches."""
    if reader is None:
        return Q(pk__in=[])
    return Q(members_only=True, club_id__in=_memberships.filter(user=reader).values("club"))
