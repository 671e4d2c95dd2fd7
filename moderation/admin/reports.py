"""Answering reports, and removing chat messages."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import ChatMessage
from games.services import operator
from moderation import notices
from moderation.admin.base import Guarded, site
from moderation.models import Report
from notifications import dispatch


@admin.register(ChatMessage, site=site)
class ChatAdmin(Guarded):
    list_display = fields = readonly_fields = ("sent_at", "author", "text")
    search_fields = ("text", "=author__username", "=match__code")
    actions = ("remove",)

    @admin.action(description="Remove from the chat", permissions=["change"])
    def remove(self, request: HttpRequest, said: QuerySet[ChatMessage]) -> None:
        self.each(request, said, "removed.", lambda message: operator.remove_message(message=message))


@admin.register(Report, site=site)
class ReportAdmin(Guarded):
    list_display = ("made_at", "reporter", "player_name", "text", "answer")
    readonly_fields = ("made_at", "reporter", "player", "player_name", "quoted", "text")
    fields = (*readonly_fields, "answer")
    list_filter = (("answer", admin.EmptyFieldListFilter),)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == "answer__isempty"

    def save_model(self, request: HttpRequest, obj: Report, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj.answer and form.has_changed():
            dispatch.notify(notices.ANSWER, obj)
