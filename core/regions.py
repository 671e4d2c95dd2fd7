"""Live regions: the pieces of a page that the server keeps up to date.

A region's *stamp* is a short text that changes whenever the region would be drawn differently. A tab says
which stamps it is showing, and is sent the regions whose stamps have moved on. Within a region, a *part* that
the tab already has is sent as an empty stub.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from django.contrib.staticfiles.storage import staticfiles_storage
from django.core import signing
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.html import format_html
from pydantic import BaseModel, Field, ValidationError

from core import live
from core.refusals import Illegal, NotNow, Refusal

Stamp = tuple[object, ...]

# The most watches that one query asks about.
BATCH = 256
# In `request.META`, whether the drawing is for a tab that nobody is looking at.
UNWATCHED = "outpost.unwatched"


@dataclass(frozen=True, slots=True)
class Watch:
    """One region as one viewer sees it. The key says which of its kind it is, such as a match's id."""

    region: str
    key: str
    user_id: int | None


@dataclass(frozen=True, slots=True)
class Region:
    # This is also the id of the template's outermost element, which must hold `{{ live }}` as its attributes.
    name: str
    template: str
    # The groups of `core.live` whose hints may mean that it has changed.
    groups: Callable[[Watch], Iterable[str]]
    # Gives the values of each watch's stamp, in a few queries however many the watches are.
    stamps: Callable[[Sequence[Watch]], Iterable[Stamp]]
    # Gives the template's context for a request, a key and a stamp. The stamp is always read first, so what
    # is drawn may be newer than its stamp but never older, and no change goes unnoticed.
    read: Callable[[HttpRequest, str, Any], dict[str, Any]]
    # How many seconds hints may gather before it is drawn. Only what a player is waiting for needs none.
    patience: float = 0.3
    # Whether its key is a place in `accounts.presence`, at which everyone who has it in sight is recorded.
    is_a_place: bool = False

    def attributes(self, key: str, stamp: Stamp) -> str:
        """The key is signed, so a tab can watch only what it was once shown."""
        ticket = _signer().sign(f"{self.name}:{key}")
        return format_html('id="{}" data-live="{}" data-stamp="{}"', self.name, ticket, as_text(stamp))

    def context(self, request: HttpRequest, key: str = "", stamp: Stamp | None = None) -> dict[str, Any]:
        if stamp is None:
            [stamp] = self.stamps([Watch(self.name, key, request.user.pk)])
        _set_csrf_cookie(request)
        return {**self.read(request, key, stamp), "live": self.attributes(key, stamp)}


REGIONS: dict[str, Region] = {}


def register(region: Region) -> Region:
    REGIONS[region.name] = region
    return region


def own_groups(watch: Watch) -> list[str]:
    """For a region that follows the viewer's own lists and counters."""
    return [live.user_group(watch.user_id)] if watch.user_id else []


def is_live_update(request: HttpRequest) -> bool:
    """Whether a drawing answers a tab's report, and not something that its player did."""
    return UNWATCHED in request.META


def as_text(stamp: Stamp) -> str:
    return ".".join(map(str, stamp))


def digest(value: object) -> str:
    """A short value for a stamp that stands for a long one."""
    text = value if isinstance(value, str) else json.dumps(value, sort_keys=True, default=str)
    return hashlib.blake2s(text.encode(), digest_size=6).hexdigest()


@dataclass(slots=True)
class Shown:
    """What a tab has of one region: its stamp, and the hashes of its parts."""

    stamp: str
    parts: frozenset[str]


@dataclass(slots=True)
class Parts:
    """While a region is drawn for a tab, the parts that the tab has and those that it will have."""

    known: Collection[str]
    drawn: set[str] = field(default_factory=set)


class _ReportedRegion(BaseModel):
    ticket: str
    stamp: str
    parts: Annotated[list[str], Field(max_length=500, fail_fast=True)]


class Report(BaseModel):
    """What a tab says that it shows. An answer repeats the serial, so the tab can drop an outdated one."""

    serial: int
    # The id of the account that the page was drawn for.
    account: int | None
    # The address of the page, for the links in it that lead back there.
    path: Annotated[str, Field(pattern=r"^/[!-~]*$", max_length=300)]
    hidden: bool
    regions: Annotated[list[_ReportedRegion], Field(max_length=8, fail_fast=True)]

    @classmethod
    def read(cls, message: object) -> "Report":
        try:
            return cls.model_validate(message)
        except ValidationError:
            raise Illegal("This is not a list of what a page shows.", code="malformed") from None

    def apply_to(self, request: HttpRequest) -> None:
        """Makes a request stand for the page itself."""
        request.method, request.path = "GET", self.path
        request.META[UNWATCHED] = self.hidden

    def shown(self, user_id: int | None) -> dict[Watch, Shown]:
        if user_id != self.account:
            raise _expired()
        try:
            tickets = [_signer().unsign(region.ticket).partition(":") for region in self.regions]
        except (signing.BadSignature, UnicodeError):
            raise _expired() from None
        return {
            Watch(name, key, user_id): Shown(region.stamp, frozenset(region.parts))
            for (name, _, key), region in zip(tickets, self.regions, strict=True)
            if name in REGIONS
        }


def current_stamps(watches: Iterable[Watch]) -> dict[Watch, Stamp]:
    by_region = defaultdict(list)
    for watch in set(watches):
        by_region[watch.region].append(watch)
    stamps: dict[Watch, Stamp] = {}
    for name, alike in by_region.items():
        for start in range(0, len(alike), BATCH):
            batch = alike[start : start + BATCH]
            stamps.update(zip(batch, REGIONS[name].stamps(batch), strict=True))
    return stamps


def draw_changes(request: HttpRequest, shown: Mapping[Watch, Shown]) -> dict[Watch, tuple[Shown, str]]:
    """For each region that is out of date, what the tab will have of it and the HTML that gets it there."""
    changes: dict[Watch, tuple[Shown, str]] = {}
    for watch, stamp in current_stamps(shown).items():
        if as_text(stamp) != shown[watch].stamp:
            region, parts = REGIONS[watch.region], Parts(shown[watch].parts)
            try:
                context = region.context(request, watch.key, stamp)
            except Refusal as refusal:
                raise _expired() from refusal
            html = render_to_string(region.template, {**context, "parts": parts}, request)
            changes[watch] = Shown(as_text(stamp), frozenset(parts.drawn)), html
    return changes


def _set_csrf_cookie(request: HttpRequest) -> None:
    """The page's scripts take their token from it. A token is slow to make, so Django is asked once."""
    if not request.META.get("CSRF_COOKIE_NEEDS_UPDATE"):
        get_token(request)


def _expired() -> NotNow:
    return NotNow("This page has expired. Reload it.", code="page_expired")


def _signer() -> signing.Signer:
    """The address of the static files changes with them, so an upgrade expires the pages that are open.

    They then reload, where they would otherwise show new drawings under old styles and scripts.
    """
    return signing.Signer(salt=f"regions {staticfiles_storage.url('')}")
