"""Template tags and filters, available in every template."""

from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.crests import crest_of
from accounts.models import User
from accounts.person_menu import PersonMenus
from core.translation import some_of, translate
from core.urls import url_of
from games.models.seat import DEADLINE_REASONS, LEVEL_NAMES
from games.narration import schedules, series
from games.reading.talk import SeenMessage
from games.reading.values import SeenMatch, SeenSeat
from games.schedules import Schedule, falls_in_sleep

register = template.Library()
register.filter("series_standing", series.standing)
register.filter("series_tally", series.tally)
register.filter("schedule_for_reader", schedules.for_reader)
register.filter("schedule_for_reader_with_zone", schedules.for_reader_with_zone)
register.filter("schedule_as_set", schedules.as_set)


@register.filter
def falls_in_sleep_of(schedule: Schedule, reader: User | AnonymousUser) -> bool:
    return isinstance(reader, User) and falls_in_sleep(schedule, reader.sleep, timezone.now())


@register.filter
def series_wins(match: SeenMatch, seat: SeenSeat) -> int:
    return match.series.wins[seat.number] if match.series else 0


@register.simple_tag
def may_lose_its_rating(room: SeenMatch, reader: User | AnonymousUser, invited: Iterable[User]) -> bool:
    """Whether a rated room would mix people and bot accounts if the reader and the invited took seats."""
    may_join = [reader] if isinstance(reader, User) and not room.is_hosted_by_you else []
    return room.terms.rated and room.would_mix_with([*may_join, *invited])


@register.filter
def level_name(level: str) -> str:
    return translate(LEVEL_NAMES[level])


@register.filter
def level_with_strength(level: str) -> str:
    """For a menu, where a rank alone would not tell a newcomer what is being chosen."""
    menu = {"recruit": _("Recruit (easy)"), "captain": _("Captain (medium)"), "general": _("General (hard)")}
    return menu.get(level) or level_name(level)


@register.filter
def deadline_reasons(reasons: Iterable[str]) -> str:
    return " ".join(str(DEADLINE_REASONS[reason]) for reason in reasons)


@register.filter
def names(seats: Iterable[SeenSeat]) -> str:
    return some_of([seat.marked_name for seat in seats])


@register.simple_tag(takes_context=True)
def action_url(context: template.Context, action: str) -> str:
    """Where a board's form goes. A board that is not on a match's page brings its own `action_urls`."""
    own: dict[str, str] | None = context.get("action_urls")
    return own[action] if own else url_of(action, context["match"].code)


@register.simple_tag(takes_context=True)
def posts_to(context: template.Context, action: str) -> str:
    """The attributes of a form on a match's page. With scripts, buttons.js sends it in place."""
    return format_html('method="post" action="{}" data-in-place', action_url(context, action))


@register.simple_tag
def crest(whose: SeenSeat | User | str, seat_number: int | None = None) -> str:
    """In a match a crest has its seat's colour, so that no two are alike."""
    if isinstance(whose, SeenSeat):
        return _crest(whose.name, whose.number)
    return _crest(whose.username if isinstance(whose, User) else whose, seat_number)


@lru_cache(maxsize=4096)
def _crest(name: str, colour: int | None = None) -> str:
    own = crest_of(name)
    return format_html(
        '<i class="crest s{} shape{}" data-initials="{}" aria-hidden="true"></i>',
        own.colour if colour is None else colour,
        own.shape,
        own.initials,
    )


@register.simple_tag
def player(seat: SeenSeat) -> str:
    if seat.user_id is None:
        return seat.name
    profile = url_of("profile", seat.name)
    return format_html('<a class="player" href="{}">{}</a>{}', profile, seat.name, kind_mark(seat))


@register.simple_tag
def rating_of(seat: SeenSeat) -> str:
    if seat.rating is None:
        return ""
    return format_html(
        '<small class="muted"><span class="unseen">{} </span>{}</small>', _("Rating"), seat.rating
    )


@register.simple_tag
def kind_mark(whose: SeenSeat | User | SeenMessage) -> str:
    """A label for a guest or a bot account. A built-in bot's name already says what it is."""
    if whose.kind == User.Kind.PERSON or (isinstance(whose, SeenSeat) and whose.bot):
        return ""
    return format_html(
        ' <small class="kind">{}</small>', _("Guest") if whose.kind == User.Kind.GUEST else _("Bot")
    )


@register.simple_tag(takes_context=True)
def person_menu(context: template.Context, name: str, place: str) -> str:
    """Block and Report for the player of this name. The page needs css/people.css."""
    return _person_menus(context).button_and_sheet(name, place, crest(name))


@register.simple_tag(takes_context=True)
def seat_menu(context: template.Context, seat: SeenSeat, place: str) -> str:
    """Bots, deleted players and the seats of an uploaded replay have no account to block.

    A big screen has no menus, since they would show whom its owner has blocked.
    """
    if not seat.user_id or context.get("is_screen"):
        return ""
    return _person_menus(context).button_and_sheet(seat.name, place, crest(seat))


@register.simple_tag(takes_context=True)
def person_link(context: template.Context, name: str, message_id: int | None = None) -> str:
    """As `person_menu`, for a long list. The page needs js/person-link.js too."""
    return _person_menus(context).link(name, message_id)


def _person_menus(context: template.Context) -> PersonMenus:
    request = context["request"]
    if not hasattr(request, "person_menus"):
        # A match's page is also drawn in answer to its forms, whose addresses are no place to come back to.
        is_form_answer = request.method == "POST" and "match" in context
        back = context["match"].url if is_form_answer else request.get_full_path()
        request.person_menus = PersonMenus(request, back)
    menus: PersonMenus = request.person_menus
    return menus
