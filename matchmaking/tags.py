"""Template tags, available in every template."""

from django import template
from django.utils.html import format_html

from matchmaking.regions import BANNER, NO_BANNER

register = template.Library()


@register.simple_tag
def queue_banner() -> str:
    """It is drawn empty, which costs a page no query. The tab's socket then fills it in."""
    return format_html("<div {}></div>", BANNER.attributes("", NO_BANNER))
