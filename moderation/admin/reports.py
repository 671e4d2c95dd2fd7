"""Answering reports, and removing chat messages."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet, TextField
from django.http import HttpRequest
from django.template.defaultfilters import linebreaksbr
from django.utils.html import format_html

from core.direction import bdi
from games.models import ChatMessage
from games.services import operator
from moderation import notices
from moderation.admin.base import Guarded, site
from moderation.models import Report
from notifications import dispatch


@admin.register(ChatMessage, site=site)
class ChatAdmin(Guarded):
    list_display = fields = readonly_fields = ("sent_at", "author", "message")
    search_fields = ("text", "=author__username", "=match__code")
    actions = ("remove",)

    @admin.display(description="text", ordering="text")
    def message(self, said: ChatMessage) -> str:
        return bdi(said.text)

    @admin.action(description="Remove from the chat", permissions=["change"])
    def remove(self, request: HttpRequest, said: QuerySet[ChatMessage]) -> None:
        self.each(request, said, "removed.", lambda message: operator.remove_message(message=message))


@admin.register(Report, site=site)
class ReportAdmin(Guarded):
    list_display = ("made_at", "reporter", "player_name", "what_happened", "our_answer")
    readonly_fields = ("made_at", "reporter", "player", "player_name", "quoted_message", "what_happened")
    fields = (*readonly_fields, "answer")
    list_filter = (("answer", admin.EmptyFieldListFilter),)
    search_fields = ("=reporter__username", "=player__username", "=player_name", "text")
    formfield_overrides = {TextField: {"widget": forms.Textarea({"dir": "auto", "class": "vLargeTextField"})}}

    @admin.display(description="quoted")
    def quoted_message(self, report: Report) -> str:
        """The copy starts with its author's name, which must not decide the message's direction."""
        author, separator, text = report.quoted.partition(": ")
        return format_html("{}{}{}", bdi(author), separator, bdi(text))

    @admin.display(ordering="text")
    def what_happened(self, report: Report) -> str:
        return linebreaksbr(bdi(report.text))

    @admin.display(description="answer", ordering="answer")
    def our_answer(self, report: Report) -> str:
        return bdi(report.answer)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == "answer__isempty"

    def save_model(self, request: HttpRequest, obj: Report, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj.answer and form.has_changed():
            dispatch.notify(notices.ANSWER, obj)
