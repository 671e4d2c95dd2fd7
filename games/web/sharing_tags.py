"""Template tags for passing a match on: its QR code, and its preview in chat programs."""

from django import template
from django.utils.translation import gettext as _

from core.qr import qr_svg
from games.reading.values import SeenMatch
from games.web.previews import serving, words
from games.web.previews.words import Preview

register = template.Library()
register.filter("in_this_language", serving.in_this_language)
register.filter("outcome", words.outcome)


@register.simple_tag(takes_context=True)
def qr_code(context: template.Context, path: str, label: str = "") -> str:
    return qr_svg(context["address_to_share"]() + path, label or _("QR code of the link to this match"))


@register.filter
def as_typed(address: str) -> str:
    """An address without the parts that a browser adds by itself."""
    return address.partition("://")[2].rstrip("/")


@register.simple_tag
def link_preview(match: object, *, is_replay: bool, summary: str) -> Preview:
    if isinstance(match, SeenMatch):
        return words.of_match(match, is_replay=is_replay, summary=summary)
    return words.of_site()
