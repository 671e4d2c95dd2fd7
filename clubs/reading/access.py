"""Who may see a tournament. One in a private club shows only to the club's members."""

from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.models import User
from clubs.models.tournaments import Tournament
from clubs.refusals import no_such_tournament


def visible_to(reader: User | None) -> QuerySet[Tournament]:
    allowed = Q(club=None) | Q(club__is_private=False)
    if reader:
        allowed |= Q(club__in=reader.memberships.values("club"))
    return Tournament.objects.filter(allowed)


def find(tournament_id: UUID | str, reader: User | None) -> Tournament:
    """A stranger gets the same answer for a private club's tournament as for one that does not exist."""
    try:
        return visible_to(reader).select_related("club", "organiser").get(pk=UUID(str(tournament_id)))
    except (ValueError, Tournament.DoesNotExist):
        raise no_such_tournament() from None
