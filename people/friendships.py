"""Making and ending friendships. Doing any of these twice is harmless."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.finding import own_name
from accounts.models import User
from core import limits, live
from core.refusals import NotAllowed, NotNow
from notifications import dispatch
from notifications.kinds import Kind
from notifications.models import Notice
from people import notices
from people.models import Friendship
from people.pairs import holding_both

Status = Friendship.Status

# A player whose request was declined cannot ask again for this long. One who withdrew a request can, but
# within this time the other player gets no second notice.
REMEMBERED_FOR = timedelta(days=30)


def ask(*, user: User, other: User) -> Friendship:
    """If the other player has already asked, the two become friends."""
    _require_accounts(user, other)
    with holding_both(user, other):
        _require_no_block(user, other)
        friendship = Friendship.objects.between(user, other).first()
        if friendship is None or friendship.status in (Status.WITHDRAWN, Status.DECLINED):
            return _send_request(user, other, earlier=friendship)
        if friendship.status == Status.ASKED and friendship.asked_id == user.pk:
            _become_friends(friendship)
        return friendship


def accept(*, user: User, other: User) -> None:
    with holding_both(user, other):
        pair = Friendship.objects.between(user, other)
        if request := pair.filter(asked=user, status=Status.ASKED).first():
            _become_friends(request)
        elif not pair.filter(status=Status.FRIENDS).exists():
            raise NotNow("That friend request no longer stands.", code="no_friend_request")


def decline(*, user: User, other: User) -> None:
    """The asker gets no notice of it."""
    with holding_both(user, other):
        if request := Friendship.objects.filter(asker=other, asked=user, status=Status.ASKED).first():
            _change(request, Status.DECLINED)


def withdraw(*, user: User, other: User) -> None:
    with holding_both(user, other):
        if request := Friendship.objects.filter(asker=user, asked=other, status=Status.ASKED).first():
            _change(request, Status.WITHDRAWN)


def remove(*, user: User, other: User) -> None:
    """It is stored as a declined request, so the removed player cannot ask again at once."""
    with holding_both(user, other):
        if friendship := Friendship.objects.between(user, other).filter(status=Status.FRIENDS).first():
            friendship.asker, friendship.asked = other, user
            _change(friendship, Status.DECLINED)


def end_for_a_block(*, user: User, other: User) -> None:
    """A declined request stays on record, or its asker could block, unblock and then ask again at once."""
    with holding_both(user, other):
        standing = Friendship.objects.between(user, other).filter(status__in=[Status.ASKED, Status.FRIENDS])
        if friendship := standing.first():
            _change(friendship, Status.WITHDRAWN)


def show_online(*, user: User, is_shown: bool) -> None:
    user.shows_online = is_shown
    user.save(update_fields=["shows_online"])


def forget_ended() -> None:
    ended = Friendship.objects.filter(status__in=[Status.WITHDRAWN, Status.DECLINED])
    ended.filter(changed_at__lte=timezone.now() - REMEMBERED_FOR).delete()


def _send_request(user: User, other: User, *, earlier: Friendship | None) -> Friendship:
    is_recent = earlier is not None and timezone.now() - earlier.changed_at < REMEMBERED_FOR
    friendship = earlier or Friendship()
    is_asking_again = is_recent and friendship.asker_id == user.pk
    if is_asking_again and friendship.status == Status.DECLINED:
        raise NotNow(
            "You cannot ask %(name)s again just yet. They can still ask you.",
            code="asked_too_soon",
            name=other.username,
        )
    _require_room_for_a_friend(user)
    limits.WAITING_FRIEND_REQUESTS.allow(_in_sight(user).filter(asker=user, status=Status.ASKED).count())
    limits.FRIEND_REQUESTS.spend(user.pk)
    friendship.asker, friendship.asked = user, other
    _change(friendship, Status.ASKED)
    if not is_asking_again:  # Otherwise the first notice simply becomes current again.
        _tell(notices.REQUEST, friendship)
    return friendship


def _become_friends(request: Friendship) -> None:
    _require_room_for_a_friend(request.asked)
    _change(request, Status.FRIENDS)
    _tell(notices.ACCEPTED, request)


def _change(friendship: Friendship, status: Friendship.Status) -> None:
    friendship.status, friendship.changed_at = status, timezone.now()
    friendship.save()
    live.hint(friendship.asker_id)
    live.hint(friendship.asked_id)


def _tell(kind: Kind, friendship: Friendship) -> None:
    """Any older notice of this kind is deleted first, because it would become current and show too."""
    pair = [friendship.asker_id, friendship.asked_id]
    Notice.objects.filter(user__in=pair, kind=kind.name, subject=str(friendship.pk)).delete()
    dispatch.notify(kind, friendship)


def _require_accounts(user: User, other: User) -> None:
    if user == other:
        raise own_name()
    if user.is_guest:
        raise NotAllowed("Guests cannot have friends. Sign up first.", code="guests_have_no_friends")
    if other.is_guest:
        raise NotAllowed(
            "%(name)s is a guest, and can have friends after signing up.",
            code="guests_have_no_friends",
            name=other.username,
        )


def _require_no_block(user: User, other: User) -> None:
    if user.has_blocked(other):
        raise NotAllowed(
            "You have blocked %(name)s. Unblock them first.", code="blocked", name=other.username
        )
    if other.has_blocked(user):
        raise NotAllowed(
            "%(name)s is not taking friend requests from you.", code="blocked", name=other.username
        )


def _require_room_for_a_friend(user: User) -> None:
    limits.FRIENDS.allow(_in_sight(user).filter(status=Status.FRIENDS).count())


def _in_sight(user: User) -> QuerySet[Friendship]:
    """A banned player is not shown and cannot be removed, so they use up no limit."""
    return Friendship.objects.of(user).unbanned()
