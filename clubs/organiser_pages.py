"""The pages on which organisers run a club: its members, and its settings."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django_stubs_ext import StrOrPromise

from accounts.http import SignedInRequest, player, reader
from clubs import channel, finding, membership, organising
from clubs.club_pages import WordsForm
from clubs.models import ChannelPost, Club
from core import regions
from core.paging import paginate
from core.refusals import Refusal
from core.regions import Region, Stamp, Watch
from core.translation import translate

MEMBERS_ON_A_PAGE = 50
POSTS_SHOWN = 8

# For each button, the service that it calls and what the organiser is then told.
MEMBER_ACTIONS: dict[str, tuple[Callable[..., None], StrOrPromise]] = {
    "remove": (membership.remove, gettext_lazy("%(name)s is removed, and cannot join again by themselves.")),
    "readmit": (membership.readmit, gettext_lazy("%(name)s can join again.")),
    "add_organiser": (membership.add_organiser, gettext_lazy("%(name)s is now an organiser.")),
    "hand_on": (membership.hand_on, gettext_lazy("You have handed the club on to %(name)s.")),
}


def members(request: HttpRequest, club_id: UUID) -> HttpResponse:
    user, status = reader(request), 200
    club = finding.by_id(club_id, user)
    if action := MEMBER_ACTIONS.get(request.POST.get("do", "")):
        (act, done), name = action, request.POST.get("name", "")
        try:
            act(club=club, organiser=player(request), name=name)
            messages.success(request, done % {"name": name[:30]})
            return redirect(request.get_full_path())
        except Refusal as refusal:
            messages.error(request, translate(refusal))
            status = refusal.status
    is_organiser = club.has_organiser(user)
    context = {
        "club": club,
        "page": paginate(request, finding.members(club), size=MEMBERS_ON_A_PAGE),
        "is_organiser": is_organiser,
        "removed": club.removed.order_by("username") if is_organiser else [],
    }
    return render(request, "clubs/members.html", context, status=status)


def _describe(request: SignedInRequest, club: Club) -> str:
    name, description = request.POST.get("name", ""), request.POST.get("description", "")
    organising.describe(club=club, organiser=request.user, name=name, description=description)
    return _("Saved.")


def _change_code(request: SignedInRequest, club: Club) -> str:
    organising.change_code(club=club, organiser=request.user)
    return _("The club has a new code and link, and the old ones no longer work.")


def _set_webhook(request: SignedInRequest, club: Club) -> str:
    url = request.POST.get("webhook", "").strip()
    organising.set_webhook(club=club, organiser=request.user, url=url)
    return _("The webhook is saved. Send it a test.") if url else _("The webhook is removed.")


def _set_language(request: SignedInRequest, club: Club) -> str:
    organising.set_language(club=club, organiser=request.user, language=request.POST.get("language", ""))
    return _("Saved.")


def _test_webhook(request: SignedInRequest, club: Club) -> str:
    organising.test_webhook(club=club, organiser=request.user)
    return _("A test is on its way. The list of posts on this page shows how it went.")


def _step_down(request: SignedInRequest, club: Club) -> str:
    membership.step_down(club=club, organiser=request.user)
    return _("You are no longer an organiser, and stay as a member.")


SETTINGS: dict[str, Callable[[SignedInRequest, Club], str]] = {
    "describe": _describe,
    "code": _change_code,
    "webhook": _set_webhook,
    "language": _set_language,
    "test": _test_webhook,
    "step_down": _step_down,
}


@login_required
@never_cache
def settings(request: SignedInRequest, club_id: UUID) -> HttpResponse:
    club, status = finding.by_id(club_id, request.user), 200
    organising.require_organiser(club, request.user)
    action = SETTINGS.get(request.POST.get("do", ""))
    if action:
        try:
            messages.success(request, action(request, club))
            return redirect(club if action is _step_down else request.path)
        except Refusal as refusal:
            messages.error(request, translate(refusal))
            status = refusal.status
    typed = request.POST if action is _describe else None
    context = {
        "club": club,
        "form": WordsForm(
            typed, initial={"name": club.name, "description": club.description}, label_suffix=""
        ),
        "has_webhook": bool(club.webhook_url),
        "is_only_organiser": finding.organisers(club).count() == 1,
    }
    return render(request, "clubs/settings.html", context, status=status)


def _latest_posts(club_id: str) -> list[ChannelPost]:
    return list(ChannelPost.objects.filter(club=UUID(club_id)).order_by("-pk")[:POSTS_SHOWN])


def _post_stamps(watches: Sequence[Watch]) -> Iterator[Stamp]:
    """Few organisers have this page open at once, so a query for each is cheap."""
    for watch in watches:
        yield (
            regions.digest([(post.pk, post.due_at, post.reason_code) for post in _latest_posts(watch.key)]),
        )


def _read_posts(request: HttpRequest, key: str, stamp: Stamp) -> dict[str, Any]:
    organising.require_organiser(finding.by_id(key, reader(request)), player(request))
    return {"posts": [(post, channel.TOPICS[post.topic].label) for post in _latest_posts(key)]}


POSTS = regions.register(
    Region("club-posts", "clubs/_posts.html", lambda watch: [], _post_stamps, _read_posts)
)
