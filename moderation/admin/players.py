"""Banning players, marking them as bots, and letting new ones in."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path, reverse

from accounts.models import SignupLink, User
from accounts.providers import links
from games.services import bot_accounts, operator
from moderation.admin import climbing
from moderation.admin.base import Guarded, asks_first, site
from notifications import site_values


@admin.register(User, site=site)
class PlayerAdmin(Guarded):
    list_display = (
        "username",
        "kind",
        "email",
        "date_joined",
        "last_login",
        "is_active",
    )
    fields = readonly_fields = (*list_display, "language", "browser_language", "linked_accounts")
    list_filter = ("is_active", "kind")
    search_fields = ("username", "email")
    actions = ("ban", "unban", "mark_as_bots")

    def get_urls(self) -> list[URLPattern]:
        return [path("climbing/", site.admin_view(climbing.cases), name="climbing"), *super().get_urls()]

    def linked_accounts(self, player: User) -> str:
        return ", ".join(f"{link.provider_name}: {link.label or link.uid}" for link in links.of(player))

    @admin.action(description="Ban", permissions=["change"])
    @asks_first(
        "Ban these players?",
        "They are signed out, leave the leaderboards, and forfeit their running matches for good.",
    )
    def ban(self, request: HttpRequest, players: QuerySet[User]) -> None:
        for member in players.filter(is_staff=True):
            self.message_user(request, f"{member}: Staff cannot be banned.", messages.ERROR)
        banned = list(players.filter(is_staff=False))
        operator.ban_together(users=banned)
        for player in banned:
            self.record(request, player, "banned.")

    @admin.action(description="Lift the ban", permissions=["change"])
    def unban(self, request: HttpRequest, players: QuerySet[User]) -> None:
        self.each(request, players, "no longer banned.", lambda player: operator.unban(user=player))

    @admin.action(description="Mark as a bot", permissions=["change"])
    @asks_first(
        "Mark these accounts as bots?",
        "They leave the people’s leaderboards for good, and their new matches against people are unrated.",
    )
    def mark_as_bots(self, request: HttpRequest, players: QuerySet[User]) -> None:
        self.each(request, players, "marked as a bot.", lambda player: bot_accounts.mark(user=player))


@admin.register(SignupLink, site=site)
class SignupLinkAdmin(admin.ModelAdmin[SignupLink]):
    list_display = ("note", "uses_left", "link")
    fields = ("note", "uses_left")

    def link(self, row: SignupLink) -> str:
        return site_values.address() + reverse("signup_link", args=[row.key])
