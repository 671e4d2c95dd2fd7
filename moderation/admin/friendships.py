"""Who has asked whom to be friends, for looking into a report of pestering."""

from django.contrib import admin

from moderation.admin.base import Guarded, site
from people.models import Friendship


@admin.register(Friendship, site=site)
class FriendshipAdmin(Guarded):
    list_display = fields = readonly_fields = ("asker", "asked", "status", "changed_at")
    list_filter = ("status",)
    list_select_related = ("asker", "asked")
    search_fields = ("asker__username", "asked__username")
