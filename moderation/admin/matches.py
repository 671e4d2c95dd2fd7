"""Extending and voiding matches, and the outages that their clocks were given back."""

from datetime import timedelta

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games import wording
from games.models import Match, Outage
from games.services import operator
from moderation.admin.base import Guarded, asks_first, site


@admin.register(Match, site=site)
class MatchAdmin(Guarded):
    list_display = fields = readonly_fields = (
        "code",
        "game",
        "status",
        "players",
        "round",
        "rated",
        "private",
        "due_at",
    )
    list_filter = ("status", "game")
    search_fields = ("=code", "=seats__user__username")
    ordering = ("-created_at",)
    actions = ("extend_an_hour", "extend_a_day", "void")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("seats__user")

    def players(self, match: Match) -> str:
        return ", ".join(seat.name for seat in match.seats.all())

    @admin.action(description="Extend the running deadlines by an hour", permissions=["change"])
    def extend_an_hour(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        self._extend(request, matches, timedelta(hours=1))

    @admin.action(description="Extend the running deadlines by a day", permissions=["change"])
    def extend_a_day(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        self._extend(request, matches, timedelta(days=1))

    @admin.action(description="Void", permissions=["change"])
    @asks_first("Void these matches?", "They will have no result and no rating. This cannot be undone.")
    def void(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        self.each(request, matches, "voided.", lambda match: operator.void(match_id=match.id))

    def _extend(self, request: HttpRequest, matches: QuerySet[Match], by: timedelta) -> None:
        done = f"extended by {wording.span(by.total_seconds())}."
        self.each(request, matches, done, lambda match: operator.extend(match_id=match.id, by=by))


@admin.register(Outage, site=site)
class OutageAdmin(Guarded):
    list_display = fields = readonly_fields = ("start", "end", "is_given_back")
