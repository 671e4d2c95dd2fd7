from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby
from typing import ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from notifications import site_values
from notifications.models import Preferences
from notifications.reasons import Reason
from notifications.telling import Told

# Of several notices about one match, the first of these kinds gives the heading.
HEADLINES = ("finished", "missed", "reminder", "your_move")


@dataclass(frozen=True, slots=True)
class Item:
    """All that a message has to say about one match."""

    about: str
    label: str
    text: str
    deadline: str
    link: str


@dataclass(frozen=True, slots=True)
class Message:
    items: Sequence[Item]

    @classmethod
    def of(cls, told: Sequence[Told]) -> "Message":
        """The most urgent match comes first."""
        ordered = sorted(
            told, key=lambda one: (one.deadline_at is None, one.deadline_at, one.path, one.notice.pk)
        )
        site, items = site_values.address(), []
        for path, group in groupby(ordered, key=lambda one: one.path):
            lines = list(group)
            lead = next((one for kind in HEADLINES for one in lines if one.notice.kind == kind), lines[-1])
            text = " ".join(dict.fromkeys(one.text for one in lines))
            items.append(Item(lead.about, lead.label, text, lead.deadline, site + path))
        return cls(items)

    @property
    def subject(self) -> str:
        first, others = self.items[0], len(self.items) - 1
        values = {"kind": first.label, "about": first.about, "count": others}
        if not others:
            # Translators: This is a message's subject, as in "Your move: Outpost with Ann".
            return _("%(kind)s: %(about)s") % values
        subject = ngettext(
            "%(kind)s: %(about)s, and %(count)s more match",
            "%(kind)s: %(about)s, and %(count)s more matches",
            others,
        )
        return subject % values


class Undelivered(Exception):
    """The player is shown its reason, so its values never hold an address or a server's own words."""

    def __init__(
        self, reason: Reason, *, is_final: bool = False, retry_after: timedelta = timedelta(), **values: int
    ) -> None:
        super().__init__(reason.value)
        self.reason, self.values = reason, values
        self.is_final, self.retry_after = is_final, retry_after


@dataclass(frozen=True)
class Transport:
    """A way to hear of notices. The inbox and the calendar are fetched; the rest are `Sender`s."""

    id: str
    label: StrOrPromise
    # The only kinds that it can carry, if it cannot carry all.
    only_kinds: Sequence[str] = ()

    def carries(self, kind: str) -> bool:
        return not self.only_kinds or kind in self.only_kinds


class Sender(Transport, ABC):
    may_wake: ClassVar[bool] = True
    keeps_up_with_live_play: ClassVar[bool] = False

    @property
    def caveat(self) -> Reason | None:
        """What the player should know about a message that counts as sent."""
        return None

    @abstractmethod
    def addresses(self, preferences: Preferences) -> list[str]:
        """A key for each place to send to, which `send` is given back. Empty if this is not set up."""

    @abstractmethod
    def send(self, preferences: Preferences, address: str, message: Message) -> None:
        """Raises `Undelivered`."""
