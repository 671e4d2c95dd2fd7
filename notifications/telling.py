"""Putting notices into words."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core import times
from games.reading import seen
from games.reading.values import SeenMatch
from notifications.kinds import KINDS, Wording
from notifications.models import Notice


@dataclass(frozen=True, slots=True)
class Told:
    """A notice in words, in its reader's zone."""

    notice: Notice
    label: str
    about: str
    text: str
    path: str
    deadline_at: datetime | None
    deadline: str
    person: str


def tell(notices: Sequence[Notice], reader: User) -> list[Told]:
    """From the match as its reader may see it now, so no notice can hold a secret or a stale deadline."""
    match_ids = {notice.match_id for notice in notices if notice.match_id}
    matches: dict[object, SeenMatch] = {match.id: match for match in seen.read_many(match_ids, reader)}
    with timezone.override(reader.zone):
        return [_tell(notice, matches.get(notice.match_id)) for notice in notices]


def _tell(notice: Notice, match: SeenMatch | None) -> Told:
    kind = KINDS[notice.kind]
    if notice.match_id and match is None:
        words = Wording(_("A damaged match"), _("It cannot be loaded."), reverse("home"))
    else:
        words = kind.word(notice, match)
    due = words.deadline_at
    deadline = _("Your deadline is %(when)s.") % {"when": times.instant(due)} if due else ""
    return Told(notice, str(kind.label), words.about, words.text, words.path, due, deadline, words.person)
