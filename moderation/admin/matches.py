"""Extending, checking and voiding matches, and the outages that their clocks were given back."""

from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from core import times
from games.models import Match, Outage, Status
from games.narration import schedules
from games.reading import seen, soundness
from games.refusals import Damaged
from games.services import audit, operator
from moderation.admin.base import Guarded, asks_first, site

# The filter reads this many of the newest matches itself. For older ones it relies on their marks.
LOOKED_AT = 2_000


class DamageFilter(admin.SimpleListFilter):
    title = parameter_name = "damage"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("damaged", "Damaged")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        if not self.value():
            return queryset
        matches = queryset.exclude(status=Status.CANCELLED, ending="voided")
        newest = matches.order_by("-created_at").values_list("pk", flat=True)[:LOOKED_AT]
        unreadable = [match.id for match in seen.read_many(newest, None).damaged]
        return matches.filter(Q(is_damaged=True) | Q(pk__in=unreadable))


@admin.register(Match, site=site)
class MatchAdmin(Guarded):
    list_display = fields = readonly_fields = (
        "code",
        "game",
        "status",
        "source",
        "host",
        "players",
        "series",
        "clock",
        "round",
        "rated",
        "company",
        "private",
        "due_at",
        "damage",
    )
    list_filter = (DamageFilter, "status", "game", "source")
    list_per_page = 50  # The log of each match on the page is folded.
    search_fields = ("=code", "=seats__user__username", "=host__username")
    ordering = ("-created_at",)
    actions = ("extend_an_hour", "extend_a_day", "check_logs", "void")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("host", "seats__user")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == DamageFilter.parameter_name or super().lookup_allowed(lookup, value, request)

    def players(self, match: Match) -> str:
        return ", ".join(seat.name for seat in match.seats.all())

    def series(self, match: Match) -> str:
        return f"Game {match.series_number}, first to {match.first_to}" if match.first_to > 1 else ""

    def clock(self, match: Match) -> str:
        try:
            with soundness.loading("schedule or pauses"):
                schedule, paused_until = match.fixed_schedule, match.last_pause_end
        except Damaged:
            return ""
        clock = schedules.as_set(schedule) if schedule else times.duration(match.turn_seconds)
        is_paused = paused_until and paused_until > timezone.now()
        return f"{clock}, paused" if is_paused else clock

    def damage(self, match: Match) -> str:
        # A move that comes in between the reads can look like damage, so a finding is checked under the lock.
        if found := audit.differences(match) and audit.current_differences(match.id):
            return f"Damaged: {'; '.join(found)}."
        is_still_marked = match.is_damaged and match.ending != "voided"
        return "Mended. Check it against its log to let play go on." if is_still_marked else ""

    @admin.action(description="Check against the log, and mark as damaged or sound", permissions=["change"])
    def check_logs(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        self.each(request, matches, "checked.", lambda match: audit.inspect(match.id))

    @admin.action(description="Extend the running deadlines by an hour", permissions=["change"])
    def extend_an_hour(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        self._extend(request, matches, timedelta(hours=1))

    @admin.action(description="Extend the running deadlines by a day", permissions=["change"])
    def extend_a_day(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        self._extend(request, matches, timedelta(days=1))

    @admin.action(description="Void", permissions=["change"])
    @asks_first(
        "Void these matches?",
        "They will have no result and no rating. Voiding the latest game of a series ends the series. "
        "This cannot be undone.",
    )
    def void(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        self.each(request, matches, "voided.", lambda match: operator.void(match_id=match.id))

    def _extend(self, request: HttpRequest, matches: QuerySet[Match], by: timedelta) -> None:
        done = f"extended by {times.span(by.total_seconds())}."
        self.each(request, matches, done, lambda match: operator.extend(match_id=match.id, by=by))


@admin.register(Outage, site=site)
class OutageAdmin(Guarded):
    list_display = fields = readonly_fields = ("start", "end", "is_given_back")
