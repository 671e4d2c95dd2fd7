"""Seeing who is waiting for a match, and who did not turn up for one."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from matchmaking import tickets
from matchmaking.models import Ticket
from moderation.admin.base import Guarded, site


@admin.register(Ticket, site=site)
class TicketAdmin(Guarded):
    list_display = fields = readonly_fields = (
        "user",
        "game",
        "pace",
        "seats",
        "rated",
        "status",
        "match",
        "is_no_show",
        "created_at",
    )
    list_filter = ("status", "pace", "is_no_show")
    list_select_related = ("user", "match")
    ordering = ("-created_at",)
    search_fields = ("user__username",)
    actions = ("cancel", "forgive")

    @admin.action(description="Take out of the queue", permissions=["change"])
    def cancel(self, request: HttpRequest, rows: QuerySet[Ticket]) -> None:
        self.each(request, rows, "cancelled.", lambda row: tickets.cancel(user=row.user, ticket_id=row.pk))

    @admin.action(description="Forgive the no-show", permissions=["change"])
    def forgive(self, request: HttpRequest, rows: QuerySet[Ticket]) -> None:
        self.each(request, rows, "forgiven.", lambda row: rows.filter(pk=row.pk).update(is_no_show=False))
