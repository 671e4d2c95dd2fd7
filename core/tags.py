"""Template tags and filters with no game in them, available in every template."""

from datetime import datetime
from functools import lru_cache

from django import template
from django.templatetags.static import static
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.html import format_html

from core import times, translation
from core.urls import url_of

register = template.Library()
register.filter("duration", times.duration)
register.filter("span", times.span)
register.filter("instant", times.instant)
register.filter("month", times.month)
register.filter("percentage", translation.percentage)
register.filter("worded", translation.translate)


@register.filter
def ordinal(number: int | None) -> str:
    return translation.ordinal(number) if number else ""


@register.simple_tag
def number_mark(name: str) -> str:
    """One of Django's separators, for the scripts that write and read numbers as the server does."""
    return str(get_format(name))


@register.simple_tag
@lru_cache(maxsize=1000)
def art(sheet: str, name: str, css: str = "") -> str:
    return format_html(
        '<svg class="{} {}" aria-hidden="true"><use href="{}#{}"/></svg>',
        sheet,
        css,
        static(f"art/{sheet}.svg"),
        name,
    )


@register.simple_tag
def icon(name: str) -> str:
    return art("icons", name)


@register.simple_tag(takes_context=True)
def with_query(context: template.Context, name: str, value: object) -> str:
    """This page's address with one parameter changed."""
    query = context["request"].GET.copy()
    query[name] = value
    return f"?{query.urlencode()}"


@register.simple_tag
def bar(part: int, whole: int, css: str = "") -> str:
    """Drawn in SVG, as the content security policy allows no inline style to give a width."""
    share = f"{min(100, 100 * part / whole) if whole else 0:.1f}"
    return format_html(
        '<svg class="bar {}" aria-hidden="true"><rect width="{}%" height="100%" rx="4"/></svg>', css, share
    )


@register.simple_tag
def moment(at: datetime) -> str:
    zone = timezone.get_current_timezone_name()
    return format_html('<time datetime="{}" title="{}">{}</time>', at.isoformat(), zone, times.moment(at))


@register.simple_tag
def countdown(at: datetime) -> str:
    left = times.time_left(at - timezone.now())
    return format_html('<time datetime="{}" data-countdown>{}</time>', at.isoformat(), left)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, view: str, label: str, *args: str) -> str:
    url = url_of(view, *args)
    current = "page" if context["request"].path == url else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.simple_tag
def fill(sentence: str, **values: object) -> str:
    """Puts values into a sentence's {placeholders}, as words.js does with the same sentence later."""
    return format_html(sentence, **values)
