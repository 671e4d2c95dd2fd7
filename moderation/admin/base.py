"""The admin site, and what all of its lists share."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.direction import isolated
from core.refusals import Refusal

site = admin.AdminSite()
site.site_header = site.site_title = "Outpost admin"
site.index_title = "Running the site"
site.enable_nav_sidebar = False
site.login = secure_admin_login(site.login)  # type: ignore[method-assign]

Action = Callable[[Any, HttpRequest, QuerySet[Any]], HttpResponse | None]


def confirmation(request: HttpRequest, question: str, warning: str, rows: Iterable[Any]) -> HttpResponse:
    """A page that posts the same rows again, with `sure`."""
    context = {**site.each_context(request), "title": question, "warning": warning, "rows": rows}
    return render(request, "admin/confirm.html", context)


def asks_first(question: str, warning: str) -> Callable[[Action], Action]:
    """Puts a page before an action that cannot be undone."""

    def decorate(action: Action) -> Action:
        @wraps(action)
        def ask(self: Any, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
            if "sure" in request.POST:
                return action(self, request, rows)
            return confirmation(request, question, warning, rows)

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
            except Refusal as refusal:
                self.message_user(request, f"{isolated(str(row))}: {refusal}", messages.ERROR)
            else:
                self.record(request, row, done)

    def record(self, request: HttpRequest, row: Any, done: str) -> None:
        """Write what was done into the admin's log, and tell the operator."""
        self.log_change(request, row, done)
        self.message_user(request, f"{isolated(str(row))}: {done}")
