from django import template
from django.utils.html import format_html

from accounts.http import reader
from clubs.models import Club
from core.direction import bdi
from core.tags import icon
from games.models.match import InClub

register = template.Library()


@register.simple_tag(takes_context=True)
def club_link(context: template.Context, of_match: InClub) -> str:
    club = Club.objects.visible_to(reader(context["request"])).filter(pk=of_match.id).first()
    if club is None:
        return ""
    return format_html(
        '<a class="pill clip" href="{}">{} {}</a>', club.get_absolute_url(), icon("people"), bdi(club.name)
    )
