"""A player's friends, requests and recent rivals, as that player may see them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts import presence
from accounts.models import User
from games.models import Seat
from games.models.match import LONG_CLOCK
from games.reading.watching import watchable
from people.models import Friendship

Status = Friendship.Status

RIVALS_SHOWN = 8
# Rivals are looked for in this many of the player's latest matches.
RECENT_MATCHES = 50


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    kind: str
    # Only a friend is told these, and only of a player who shows that they are online.
    is_online: bool = False
    # The public live match that they are playing.
    match_id: UUID | None = None
    match_code: str = ""


@dataclass(frozen=True, slots=True)
class Circle:
    """Friends who are online come first."""

    friends: list[Person] = field(default_factory=list)
    incoming: list[Person] = field(default_factory=list)
    outgoing: list[Person] = field(default_factory=list)

    @property
    def online(self) -> list[Person]:
        return [friend for friend in self.friends if friend.is_online]


def circle_of(user: User) -> Circle:
    return circles_of([user.pk])[user.pk]


def circles_of(user_ids: Collection[int]) -> defaultdict[int | None, Circle]:
    """In four queries at most. A banned player is left out until the ban is lifted."""
    standing = Friendship.objects.filter(status__in=[Status.ASKED, Status.FRIENDS])
    theirs = standing.filter(Q(asker__in=user_ids) | Q(asked__in=user_ids))
    pairs = list(theirs.values_list("asker", "asked", "status"))
    everyone = User.objects.filter(Q(pk__in=theirs.values("asker")) | Q(pk__in=theirs.values("asked")))
    accounts = list(everyone.filter(is_active=True).values_list("pk", "username", "kind")) if pairs else []
    as_strangers = {pk: Person(name, kind) for pk, name, kind in accounts}
    as_friends = as_strangers | (_online_among(everyone) if pairs else {})

    circles: defaultdict[int | None, Circle] = defaultdict(Circle)
    for asker, asked, status in pairs:
        if asker not in as_strangers or asked not in as_strangers:
            continue
        if status == Status.FRIENDS:
            circles[asker].friends.append(as_friends[asked])
            circles[asked].friends.append(as_friends[asker])
        else:
            circles[asker].outgoing.append(as_strangers[asked])
            circles[asked].incoming.append(as_strangers[asker])
    for circle in circles.values():
        for people in (circle.friends, circle.incoming, circle.outgoing):
            people.sort(key=lambda person: (not person.is_online, person.name.lower()))
    return circles


def _online_among(users: QuerySet[User]) -> dict[int, Person]:
    online = users.filter(shows_online=True, pk__in=presence.online_ids())
    live_matches = watchable().filter(turn_seconds__lt=int(LONG_CLOCK.total_seconds()))
    seats = Seat.objects.filter(user__in=online, is_out=False, match__in=live_matches).order_by("pk")
    playing = {user_id: match for user_id, *match in seats.values_list("user", "match", "match__code")}
    return {
        pk: Person(name, kind, True, *playing.get(pk, ()))
        for pk, name, kind in online.values_list("pk", "username", "kind")
    }


def recent_rivals(user: User, circle: Circle) -> list[Person]:
    """Latest first, apart from those in the circle and anyone across a block."""
    latest = user.seats.filter(number__isnull=False).order_by("-pk").values("match")[:RECENT_MATCHES]
    seats = Seat.objects.filter(match__in=latest, user__is_active=True).exclude(user=user)
    welcome = seats.exclude(user__in=user.blocked.all()).exclude(user__blocked=user)
    rivals = dict(welcome.order_by("-match__started_at", "pk").values_list("user__username", "user__kind"))
    known = {person.name for person in (*circle.friends, *circle.incoming, *circle.outgoing)}
    return [Person(name, kind) for name, kind in rivals.items() if name not in known][:RIVALS_SHOWN]


def standing_with(user: User, other: User) -> str:
    """It is "friend", "incoming", "outgoing" or "none", from the side of `user`."""
    friendship = Friendship.objects.between(user, other).first()
    if friendship is None or friendship.status not in (Status.ASKED, Status.FRIENDS):
        return "none"
    if friendship.status == Status.FRIENDS:
        return "friend"
    return "outgoing" if friendship.asker_id == user.pk else "incoming"


def is_seen_online(other: User, *, by: User) -> bool:
    return other.shows_online and standing_with(by, other) == "friend" and presence.is_online(other)
