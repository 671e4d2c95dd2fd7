"""Seeing which puzzles are served and in stock, and how players get on. No list shows an answer."""

from django.contrib import admin

from moderation.admin.base import Guarded, site
from puzzles.models import Attempt, Puzzle


@admin.register(Puzzle, site=site)
class PuzzleAdmin(Guarded):
    list_display = fields = readonly_fields = ("game", "difficulty", "day", "number", "created_at")
    list_filter = ("game", "difficulty")
    ordering = ("-pk",)
    view_on_site = False


@admin.register(Attempt, site=site)
class AttemptAdmin(Guarded):
    list_display = fields = readonly_fields = (
        "user",
        "puzzle",
        "status",
        "tries",
        "used_hint",
        "finished_at",
    )
    list_filter = ("status",)
    list_select_related = ("user", "puzzle")
    ordering = ("-pk",)
    search_fields = ("user__username",)
