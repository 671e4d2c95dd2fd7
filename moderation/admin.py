"""The admin. It lists the fields that it shows, so no seed, state, draft, token or webhook can appear."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.models import SignupLink, User
from games import wording
from games.models import ChatMessage, Match, Outage
from games.refusals import REFUSALS
from games.services import operator
from moderation.models import Report
from notifications import site_values
from notifications.transports import inbox

site = admin.AdminSite()
site.site_header = site.site_title = "Outpost admin"
site.index_title = "Running the site"
site.enable_nav_sidebar = False
site.login = secure_admin_login(site.login)  # type: ignore[method-assign]

Action = Callable[[Any, HttpRequest, QuerySet[Any]], HttpResponse | None]


def asks_first(question: str, warning: str) -> Callable[[Action], Action]:
    """Puts a page before an action that cannot be undone."""

    def decorate(action: Action) -> Action:
        @wraps(action)
        def ask(self: Any, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
            if "sure" in request.POST:
                return action(self, request, rows)
            context = {**site.each_context(request), "title": question, "warning": warning, "rows": rows}
            return render(request, "admin/confirm.html", context)

        return ask

    return decorate


class Guarded(admin.ModelAdmin[Any]):
    """Rows are changed by actions, which go through the services."""

    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows any field, and ?seed__startswith=… would give a seed away digit by digit."""
        return lookup.split("__")[0] in self.list_filter and lookup.split("__")[1:] in ([], ["exact"])

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context |= {"show_save": self.fields != self.readonly_fields, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def each(
        self, request: HttpRequest, rows: QuerySet[Any], done: str, act: Callable[[Any], object]
    ) -> None:
        for row in rows:
            try:
                act(row)
            except REFUSALS as refusal:
                self.message_user(request, f"{row}: {refusal}", messages.ERROR)
            else:
                self.log_change(request, row, done)
                self.message_user(request, f"{row}: {done}")


@admin.register(User, site=site)
class PlayerAdmin(Guarded):
    list_display = fields = readonly_fields = ("username", "email", "date_joined", "last_login", "is_active")
    list_filter = ("is_active",)
    search_fields = ("username", "email")
    actions = ("ban", "unban")

    @admin.action(description="Ban", permissions=["change"])
    @asks_first(
        "Ban these players?",
        "They are signed out, leave the leaderboards, and forfeit their running matches for good.",
    )
    def ban(self, request: HttpRequest, players: QuerySet[User]) -> None:
        self.each(request, players, "banned.", lambda player: operator.ban(user=player))

    @admin.action(description="Lift the ban", permissions=["change"])
    def unban(self, request: HttpRequest, players: QuerySet[User]) -> None:
        self.each(request, players, "no longer banned.", lambda player: operator.unban(user=player))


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
    list_display = ("made_at", "reporter", "player", "text", "answer")
    readonly_fields = ("made_at", "reporter", "player", "quoted", "text")
    fields = (*readonly_fields, "answer")
    list_filter = (("answer", admin.EmptyFieldListFilter),)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == "answer__isempty"

    def save_model(self, request: HttpRequest, obj: Report, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj.answer and form.has_changed():
            inbox.put(user=obj.reporter, kind="answer")


@admin.register(SignupLink, site=site)
class SignupLinkAdmin(admin.ModelAdmin[SignupLink]):
    list_display = ("note", "uses_left", "link")
    fields = ("note", "uses_left")

    def link(self, row: SignupLink) -> str:
        return site_values.address() + reverse("signup_link", args=[row.key])


@admin.register(Outage, site=site)
class OutageAdmin(Guarded):
    list_display = fields = readonly_fields = ("start", "end", "is_given_back")
