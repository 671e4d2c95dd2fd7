"""Renaming or cancelling a tournament, and erasing what its organiser wrote."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from clubs.models import LogEntry, Tournament
from clubs.tournaments import operator
from moderation.admin.base import Guarded, asks_first, site


@admin.register(Tournament, site=site)
class TournamentAdmin(Guarded):
    list_display = ("name", "status", "format", "game", "club", "organiser", "stage", "starts_at", "ends_by")
    readonly_fields = (*list_display[1:], "stage_count", "due_at", "players")
    fields = ("name", *readonly_fields)
    list_filter = ("status", "format", "game")
    list_select_related = ("club", "organiser")
    search_fields = ("name", "club__name", "=organiser__username", "=entrants__user__username")
    ordering = ("-created_at",)
    actions = ("cancel",)

    def players(self, tournament: Tournament) -> str:
        return ", ".join(one.name for one in tournament.entrants.select_related("user") if one.is_in)

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        """Saving the whole row could undo a stage that has begun since it was read."""
        operator.rename(tournament_id=obj.pk, name=obj.name)

    @admin.action(description="Cancel", permissions=["change"])
    @asks_first(
        "Cancel these tournaments?",
        "Nobody wins them, and their running matches play on. This cannot be undone.",
    )
    def cancel(self, request: Any, rows: QuerySet[Tournament]) -> None:
        self.each(
            request,
            rows,
            "cancelled.",
            lambda row: operator.cancel(tournament_id=row.pk, operator=request.user),
        )


@admin.register(LogEntry, site=site)
class TournamentLogAdmin(Guarded):
    list_display = fields = readonly_fields = ("at", "tournament", "act", "actor", "player", "text")
    list_filter = ("act",)
    list_select_related = ("tournament", "actor", "player")
    search_fields = ("tournament__name", "=actor__username", "text")
    ordering = ("-id",)
    actions = ("erase_text",)

    @admin.action(description="Erase what the organiser wrote", permissions=["change"])
    @asks_first("Erase these texts?", "An announcement is removed, and any other entry loses its reason.")
    def erase_text(self, request: HttpRequest, rows: QuerySet[LogEntry]) -> None:
        self.each(request, rows, "erased.", lambda row: operator.erase_text(entry=row))
