"""Keeping a tab's live regions up to date: over its one socket, or by asking where sockets are blocked."""

import asyncio
from collections.abc import Iterable
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.cache import cache
from django.http import HttpRequest, JsonResponse
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST

from accounts import languages, presence
from accounts.http import client_address
from accounts.presence import Visit
from accounts.sockets.attendance import ATTENDANCE
from accounts.sockets.base import HEARTBEAT_SECONDS, Socket
from accounts.zones import guessed_zone
from core import regions
from core.api import problem
from core.background import in_background, in_thread
from core.json_text import parse_json
from core.live import Hint
from core.refusals import Refusal
from core.regions import REGIONS, Report, Shown, Watch


class TabSocket(Socket):
    """The tab reports what it shows. It is sent whatever a hint or the heartbeat finds to be out of date."""

    open_tabs: ClassVar[set["TabSocket"]] = set()
    heartbeat: ClassVar[asyncio.Task[None] | None] = None

    def choose_groups(self) -> list[str]:
        return []

    def opened(self) -> None:
        self.shown: dict[Watch, Shown] = {}
        self.in_doubt: set[Watch] = set()
        self.is_drawing = False
        self.open_tabs.add(self)
        TabSocket.heartbeat = TabSocket.heartbeat or asyncio.create_task(_keep_beating())

    def closed(self) -> None:
        self.open_tabs.discard(self)
        self.shown = {}

    def visits(self) -> list[Visit]:
        if not self.shown:
            return super().visits()
        browser = self.handshake.cookies.get(settings.CSRF_COOKIE_NAME, "")
        return _visits(self.user.pk if self.user else None, self.report, self.shown, browser)

    async def handle(self, kind: object, message: dict[str, Any]) -> None:
        if kind != "report":
            return await super().handle(kind, message)
        report, before = Report.read(message), self.shown
        self.report, self.shown = report, report.shown(self.user.pk if self.user else None)
        self.listen_to(group for watch in self.shown for group in REGIONS[watch.region].groups(watch))
        ATTENDANCE.follow(self.visits)
        changed = [
            watch
            for watch in self.shown
            if watch not in before or before[watch].stamp != self.shown[watch].stamp
        ]
        return self.check(changed)

    async def follow(self, hint: Hint) -> None:
        for watch in self.shown:
            region = REGIONS[watch.region]
            if hint.group in region.groups(watch):
                asyncio.get_running_loop().call_later(region.patience, self.check, [watch])

    def check(self, watches: Iterable[Watch]) -> None:
        self.in_doubt.update(watches)
        if self.in_doubt and not self.is_drawing:
            self.is_drawing = True
            in_background(self._send_changes())

    async def _send_changes(self) -> None:
        """A tab has one drawing under way at a time, so a burst of hints costs it at most two."""
        try:
            while asked := {watch: self.shown[watch] for watch in self.in_doubt if watch in self.shown}:
                self.in_doubt, report = set(), self.report
                changes = await in_thread(self._draw, report, asked)
                if self.report is not report:
                    # The page has changed meanwhile, so this drawing does not fit it.
                    self.in_doubt.update(changes)
                elif changes and await self.still_signed_in():
                    self.shown.update({watch: shown for watch, (shown, _) in changes.items()})
                    await self.say(
                        type="drawn", serial=report.serial, regions=[html for _, html in changes.values()]
                    )
        except Refusal as refusal:
            await self.refuse(refusal)
        finally:
            self.is_drawing = False

    def _draw(self, report: Report, shown: dict[Watch, Shown]) -> dict[Watch, tuple[Shown, str]]:
        request = self.handshake.as_request()
        request.user = self.user or AnonymousUser()
        report.apply_to(request)
        zone = self.user.zone if self.user else guessed_zone(request) or "UTC"
        with timezone.override(zone), translation.override(languages.language_for(request, self.user)):
            return regions.draw_changes(request, shown)


def _visits(user_id: int | None, report: Report, shown: Iterable[Watch], browser: str) -> list[Visit]:
    """A tab that is out of sight keeps its player online, but is at no other place."""
    places = [] if report.hidden else [watch.key for watch in shown if REGIONS[watch.region].is_a_place]
    # What tells one browser from another is stored only as a keyed hash.
    hashed = salted_hmac("presence", browser).hexdigest()[:20] if places and user_id is None else ""
    return presence.visits_of(user_id, places=places, browser=hashed)


async def _keep_beating() -> None:
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        if TabSocket.open_tabs:
            in_background(_find_tabs_left_behind())


async def _find_tabs_left_behind() -> None:
    """Hints can be lost. A few queries for all the tabs of this process find those that missed one."""
    watches = [watch for tab in TabSocket.open_tabs for watch in tab.shown]
    found = await in_thread(regions.current_stamps, watches)
    current = {watch: regions.as_text(stamp) for watch, stamp in found.items()}
    for tab in TabSocket.open_tabs:
        tab.check(
            watch for watch, shown in tab.shown.items() if current.get(watch, shown.stamp) != shown.stamp
        )


@require_POST
def poll(request: HttpRequest) -> JsonResponse:
    """One report and its answer, as the socket would exchange them."""
    try:
        report = Report.read(parse_json(request.POST.get("report", "")))
        report.apply_to(request)
        shown = report.shown(request.user.pk)
        changes = regions.draw_changes(request, shown)
    except Refusal as refusal:
        return problem(refusal)
    # No cap on sockets applies here, so visitors with no account count by address, which they cannot make up.
    visits = _visits(request.user.pk, report, shown, client_address(request))
    if visits and cache.add(f"presence:{regions.digest(visits)}", True, presence.RENEW_SECONDS):
        presence.record(visits)
    return JsonResponse({"serial": report.serial, "regions": [html for _, html in changes.values()]})
