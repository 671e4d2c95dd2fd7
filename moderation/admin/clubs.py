"""Rewording or closing a club after a report. Its code and its webhook are not shown."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from clubs import finding, membership
from clubs.models import Club
from moderation.admin.base import Guarded, asks_first, site


@admin.register(Club, site=site)
class ClubAdmin(Guarded):
    list_display = ("name", "is_private", "created_at", "closed_at")
    readonly_fields = ("is_private", "language", "organisers", "members", "created_at", "closed_at")
    fields = ("name", "description", *readonly_fields)
    list_filter = ("is_private",)
    search_fields = ("name", "=memberships__user__username")
    ordering = ("-created_at",)
    actions = ("close",)

    def organisers(self, club: Club) -> str:
        return ", ".join(user.username for user in finding.organisers(club))

    def members(self, club: Club) -> int:
        return club.memberships.count()

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        """Only these two are written, so that a code which an organiser has just changed stays changed."""
        obj.save(update_fields=["name", "description"])

    @admin.action(description="Close", permissions=["change"])
    @asks_first("Close these clubs?", "They lose their members and their webhook, and nobody can join again.")
    def close(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        self.each(request, clubs, "closed.", lambda club: membership.close(club=club))
