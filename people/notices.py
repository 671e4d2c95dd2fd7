"""The notices about friends. The subject of each is a `Friendship`."""

from django.db.models import CharField, Exists, OuterRef, Q
from django.db.models.functions import Cast
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from notifications.kinds import Kind, Wording, register
from notifications.models import Notice
from people.models import Friendship

_its_friendship = (
    Friendship.objects.unbanned().alias(key=Cast("pk", CharField())).filter(key=OuterRef("subject"))
)


def _word(notice: Notice, sentence: str) -> Wording:
    friendship = Friendship.objects.select_related("asker", "asked").filter(pk=notice.subject).first()
    if friendship is None:  # The list of what was sent also shows notices that are no longer current.
        return Wording(_("Friends"), _("That friend request no longer stands."), reverse("friends"))
    other = friendship.asker if friendship.asked_id == notice.user_id else friendship.asked
    return Wording(_("Friends"), sentence % {"name": other}, reverse("friends"), person=other.username)


REQUEST = register(
    Kind(
        name="friend_request",
        label=gettext_lazy("Friend request"),
        word=lambda notice, match: _word(notice, _("%(name)s would like to be your friend.")),
        audience=lambda friendship: [friendship.asked],
        is_offered_to=lambda user: not user.is_guest,
        transports=("inbox", "email", "push"),
        still_current=Q(
            Exists(_its_friendship.filter(asked=OuterRef("user"), status=Friendship.Status.ASKED))
        ),
    )
)
ACCEPTED = register(
    Kind(
        name="new_friend",
        label=gettext_lazy("New friend"),
        word=lambda notice, match: _word(notice, _("You and %(name)s are now friends.")),
        audience=lambda friendship: [friendship.asker],
        is_offered_to=lambda user: not user.is_guest,
        transports=("inbox", "email"),
        still_current=Q(
            Exists(_its_friendship.filter(asker=OuterRef("user"), status=Friendship.Status.FRIENDS))
        ),
    )
)
