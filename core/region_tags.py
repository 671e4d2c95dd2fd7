"""The template tags of `core.regions`."""

import re

from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from core.regions import REGIONS, digest

register = template.Library()

OPENING_TAG = re.compile(r'\s*<(\w+) id="([^"]+)"')
# These differ each time that they are drawn, and the page's scripts keep them right. Two patterns that each
# begin with plain text are searched for much faster than one with two branches.
CSRF_TOKEN = re.compile(r'csrfmiddlewaretoken" value="\w+')
COUNTDOWN = re.compile(r"data-countdown>[^<]*")


@register.simple_tag(takes_context=True)
def region(context: template.Context, name: str, key: object = "") -> str:
    """Draws a live region. In an update of another region it is a stub, because it has updates of its own."""
    chosen = REGIONS[name]
    if context.get("parts"):
        return format_html("<div {} data-same></div>", chosen.attributes(str(key), ()))
    assert context.template
    with context.push(chosen.context(context["request"], str(key))):
        return context.template.engine.get_template(chosen.template).render(context)


@register.simple_block_tag(takes_context=True)
def part(context: template.Context, content: str) -> str:
    """Goes around one element whose first attribute is its id. Parts do not nest."""
    if not content.strip():
        return ""
    opening = OPENING_TAG.match(content)
    assert opening, "A part must be one element that begins with its id."
    hashed = digest(COUNTDOWN.sub("", CSRF_TOKEN.sub("", content)))
    if parts := context.get("parts"):
        parts.drawn.add(hashed)
        if hashed in parts.known:
            return mark_safe(f"{opening[0]} data-same></{opening[1]}>")
    return mark_safe(content.replace(">", f' data-part="{hashed}">', 1))
