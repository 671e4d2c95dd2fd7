"""What a kind of notice declares. Any app can add one: see `match_kinds.py` and `moderation/notices.py`."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

from django.db.models import Q
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.reading.values import SeenMatch

if TYPE_CHECKING:
    from notifications.models import Notice

EVERY_TRANSPORT = ("inbox", "email", "push", "webhook", "calendar")


@dataclass(frozen=True, slots=True)
class Wording:
    """What a notice says, and where it leads."""

    about: str
    text: str
    path: str
    deadline_at: datetime | None = None
    # The name of the player whose crest stands beside it in the inbox.
    person: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Kind:
    name: str
    label: StrOrPromise
    # It is called whenever the notice is shown or sent, so no sentence is stored. It is given the notice's
    # match as its reader may see it, if there is one.
    word: Callable[["Notice", SeenMatch | None], Wording]
    # Gives the users to tell about a subject. Without it, whoever causes the notice names its reader.
    audience: Callable[[Any], Iterable[User]] | None = None
    # Whether a user finds it among their notice settings.
    is_offered_to: Callable[[User], bool] = lambda user: True
    # Those that carry it until the reader chooses otherwise.
    transports: Collection[str] = EVERY_TRANSPORT
    # A condition on the notice's row. One that fails it has been acted on or overtaken, and is dropped.
    still_current: Q | None = None
    is_about_a_match: bool = False
    # Whether a match can cause one in every round.
    per_move: bool = False


KINDS: dict[str, Kind] = {}


def register(kind: Kind) -> Kind:
    KINDS[kind.name] = kind
    return kind


def offered_to(user: User) -> list[Kind]:
    """The kinds about matches come first."""
    offered = (kind for kind in KINDS.values() if kind.is_offered_to(user))
    return sorted(offered, key=lambda kind: not kind.is_about_a_match)


def is_current() -> Q:
    """A condition on notices, made of each kind's own."""
    conditional = [kind for kind in KINDS.values() if kind.still_current]
    condition = ~Q(kind__in=[kind.name for kind in conditional])
    for kind in conditional:
        condition |= Q(kind.still_current, kind=kind.name)
    return condition
