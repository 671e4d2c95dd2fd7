"""Template tags and filters, available in every template."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from accounts.models import User
from games import wording
from games.reading import lists
from games.reading.seen import SeenSeat
from games.reading.talk import SeenMessage
from games.rules.words import listing, some_of
from games.web.people import BUTTON, SHEET, PersonMenus

register = template.Library()
register.filter("duration", wording.duration)
register.filter("span", wording.span)
register.filter("instant", wording.instant)


@register.filter
def deadline_reasons(reasons: Iterable[str]) -> str:
    return listing([wording.DEADLINE_REASONS[reason] for reason in reasons])


@register.filter
def names(seats: Iterable[SeenSeat]) -> str:
    return some_of([seat.name for seat in seats])


@register.simple_tag(takes_context=True)
def posts_to(context: template.Context, action: str) -> str:
    """The attributes of a form on a match's page, which works with or without htmx."""
    return format_html(
        'method="post" action="{0}" hx-post="{0}"', reverse(action, args=[context["match"].code])
    )


@register.simple_tag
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


@register.simple_tag
def badge(seat: SeenSeat) -> str:
    return format_html('<span class="seat s{}">{}</span>', seat.number, seat.letter)


@register.simple_tag
def player(seat: SeenSeat) -> str:
    if seat.user_id is None:
        return seat.name
    return format_html('<a class="player" href="{}">{}</a>', reverse("profile", args=[seat.name]), seat.name)


@register.simple_tag(takes_context=True)
def person_menu(context: template.Context, name: str, place: str) -> str:
    """Block and Report for the player of this name. The page needs css/people.css."""
    return _person_menus(context).draw(BUTTON + SHEET, name, place)


@register.simple_tag(takes_context=True)
def seat_menu(context: template.Context, seat: SeenSeat, place: str) -> str:
    """Bots, deleted players and the seats of an uploaded replay have no account to block."""
    return person_menu(context, seat.name, place) if seat.user_id else ""


@register.simple_tag(takes_context=True)
def author_button(context: template.Context, message: SeenMessage) -> str:
    """A chat line is a paragraph, which cannot hold a form. So its control comes in two parts."""
    return _person_menus(context).draw(BUTTON, message.author, str(message.id))


@register.simple_tag(takes_context=True)
def author_sheet(context: template.Context, message: SeenMessage) -> str:
    return _person_menus(context).draw(SHEET, message.author, str(message.id), message.id)


def _person_menus(context: template.Context) -> PersonMenus:
    request = context["request"]
    if not hasattr(request, "person_menus"):
        # A match's page is also drawn in answer to its forms, whose addresses are no place to come back to.
        is_form_answer = request.method == "POST" and "match" in context
        back = context["match"].url if is_form_answer else request.get_full_path()
        request.person_menus = PersonMenus(request, back)
    menus: PersonMenus = request.person_menus
    return menus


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
    return format_html('<time datetime="{}" title="{}">{}</time>', at.isoformat(), zone, wording.moment(at))


@register.simple_tag
def countdown(at: datetime) -> str:
    left = wording.time_left(at - timezone.now())
    return format_html('<time datetime="{}" data-countdown>{}</time>', at.isoformat(), left)


@register.inclusion_tag("games/_your_move.html")
def your_move_pill(user: User) -> dict[str, Any]:
    return {"count": lists.decisions_due(user).count()}


@register.simple_tag(takes_context=True)
def tab(context: template.Context, view: str, label: str, *args: str) -> str:
    url = reverse(view, args=args)
    current = "page" if context["request"].path == url else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)
