"""Finding a club. A stranger gets the same answer for a private one as for one that does not exist."""

from uuid import UUID

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Lower

from accounts.models import User
from clubs.models import Club, Membership
from clubs.models.clubs import CODE_LENGTH
from core import codes, limits
from core.refusals import NotFound


def no_such_club() -> NotFound:
    return NotFound("There is no such club, or it is only for its members.", code="no_such_club")


def by_id(club_id: UUID | str, reader: User | None) -> Club:
    try:
        return Club.objects.visible_to(reader).get(pk=UUID(str(club_id)))
    except (ValueError, Club.DoesNotExist):
        raise no_such_club() from None


def normal_code(typed: str) -> str:
    """The club's code in what someone typed or pasted, or "" if there is none."""
    return codes.code_in(typed, length=CODE_LENGTH, link_prefix="/c/")


def by_code(typed: str, *, guesser: object) -> Club:
    """Wrong codes count against the same limit as those of rooms, past which a right one is refused too."""
    limits.WRONG_CODES.check(guesser)
    code = normal_code(typed)
    if not code:
        raise NotFound(
            "That is not a club’s code. A code has %(length)s letters and digits, like K7M2QX4P.",
            code="not_a_club_code",
            length=CODE_LENGTH,
        )
    if club := Club.objects.filter(code=code, closed_at=None).first():
        return club
    limits.WRONG_CODES.spend(guesser)
    raise NotFound(
        "No club has the code %(typed)s. It may have been changed: ask an organiser for the link.",
        code="no_such_club",
        typed=code,
    )


def own_clubs(user: User) -> QuerySet[Club]:
    return _with_sizes(Club.objects.filter(pk__in=user.memberships.values("club"))).order_by("name", "pk")


def listed_clubs(reader: User | None, search: str = "") -> QuerySet[Club]:
    """The largest first, without the reader's own or those of an organiser whom the reader has blocked."""
    clubs = Club.objects.filter(is_private=False, closed_at=None)
    if reader:
        unwanted = Q(user=reader) | Q(is_organiser=True, user__in=reader.blocked.all())
        clubs = clubs.exclude(pk__in=Membership.objects.filter(unwanted).values("club"))
    if search := " ".join(search.split()):
        clubs = clubs.filter(name__icontains=search) if search.isprintable() else clubs.none()
    return _with_sizes(clubs).order_by("-size", "created_at", "pk")


def members(club: Club) -> QuerySet[Membership]:
    """Organisers first, then by name. A banned member keeps their place, and is left out meanwhile."""
    active = club.memberships.filter(user__is_active=True).select_related("user")
    return active.order_by("-is_organiser", Lower("user__username"))


def organisers(club: Club) -> QuerySet[User]:
    running_it = User.objects.filter(memberships__club=club, memberships__is_organiser=True)
    return running_it.order_by("memberships__pk")


def _with_sizes(clubs: QuerySet[Club]) -> QuerySet[Club]:
    return clubs.annotate(size=Count("memberships", filter=Q(memberships__user__is_active=True)))
