"""The notices about a player's place in a club. The subject of each is a `Club`."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from clubs.models import Club
from core.direction import isolated
from notifications import dispatch
from notifications.kinds import Kind, Wording, register
from notifications.models import Notice


def tell(user: User, kind: Kind, club: Club) -> None:
    dispatch.notify_each(kind, [(user, club)])


def take_back(user: User, club: Club) -> None:
    """For someone who leaves a private club. They keep the notices of the matches that they play or host.

    A notice is worded afresh whenever it is shown, so an old one would go on telling of later changes.
    """
    of_its_matches = user.notices.filter(match__club_id=club.pk, match__members_only=True)
    of_its_matches.exclude(match__seats__user=user).exclude(match__host=user).delete()
    user.notices.filter(kind=ORGANISER.name, subject=str(club.pk)).delete()


def take_back_removals(club: Club, users: Iterable[User]) -> None:
    Notice.objects.filter(user__in=users, kind=REMOVED.name, subject=str(club.pk)).delete()


def _word(notice: Notice, text: str, path: str) -> Wording:
    return Wording(isolated(Club.objects.get(pk=notice.subject).name), text, path)


ORGANISER = register(
    Kind(
        name="club_organiser",
        label=gettext_lazy("Organising a club"),
        word=lambda notice, match: _word(
            notice, _("You were made an organiser of this club."), reverse("club", args=[notice.subject])
        ),
        is_offered_to=lambda user: not user.is_guest,
        transports=("inbox", "email"),
    )
)
REMOVED = register(
    Kind(
        name="removed_from_club",
        label=gettext_lazy("Removed from a club"),
        word=lambda notice, match: _word(
            notice, _("An organiser removed you from this club."), reverse("clubs")
        ),
        transports=("inbox", "email"),
    )
)
