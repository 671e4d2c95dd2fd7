"""The duel's template tags. Tables are made of the same few parts over and over, so each is drawn once."""

import re
from collections.abc import Hashable, Iterable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from core.region_tags import part
from core.tags import icon
from core.translation import listing, translate
from games.rules.outpost18.cards import CORE_SHIELDS, Resources, translatable_name
from games.web.boards.outpost18 import faces, miniature
from games.web.boards.outpost18.table import Piece

INDENTATION = re.compile(r"\s*\n\s*")

register = template.Library()
register.filter("resources_in_words", faces.in_words)
register.simple_tag(miniature.sides, name="duel_in_miniature")


@register.filter
def card_name(card: str) -> str:
    return translate(translatable_name(card))


@register.filter
def card_names(cards: Iterable[str]) -> str:
    return listing(map(translatable_name, cards))


@register.simple_tag
def resource_pips(resources: Resources) -> str:
    """An icon for each unit. Screen readers need the words beside it."""
    return format_html_join(
        "", '<span class="pip {}">{}</span>', ((kind, icon(kind)) for kind in faces.pips(resources))
    )


@register.simple_tag
def table_figure(value: int, *name: object) -> str:
    """A number that changes while a turn is played out. `playback.py` knows it by the parts of its name."""
    return mark_safe(f'<b data-figure="{"-".join(map(str, name))}">{value:d}</b>')


@register.simple_tag(takes_context=True)
def plan_fields(context: template.Context, kind: str = "", card: str = "") -> str:
    """The hidden fields of a form that adds one action to the plan so far."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="decision" value="{}"><input type="hidden" name="plan" value="{}">'
        '<input type="hidden" name="type" value="{}"><input type="hidden" name="card" value="{}">',
        context["csrf_token"],
        context["match"].decision.token,
        context["board"]["plan"],
        kind,
        card,
    )


@register.simple_tag
def duel_part(name: str, **values: Hashable) -> str:
    """Draws templates/games/outpost18/parts/<name>.html, which sees only these values and `core_shields`."""
    return _draw_part(get_language(), name, **values)


@register.simple_tag
def duel_lane(pieces: Iterable[Piece]) -> str:
    """The slots of a row of cards. One tag for the row costs less than one for each card."""
    language = get_language()
    return mark_safe("".join(_draw_part(language, "slot", piece=piece) for piece in pieces))


@register.simple_tag(takes_context=True)
def duel_sheets(context: template.Context, pieces: Iterable[Piece]) -> str:
    """The cards' sheets, each a part of the live region."""
    language = get_language()
    return mark_safe("".join(part(context, _draw_part(language, "sheet", piece=piece)) for piece in pieces))


# The language is an argument only so that each language has its own entries in the cache.
@lru_cache(maxsize=4096)
def _draw_part(language: str, name: str, **values: Hashable) -> str:
    drawn = render_to_string(f"games/outpost18/parts/{name}.html", {**values, "core_shields": CORE_SHIELDS})
    return mark_safe(INDENTATION.sub(" ", drawn).strip())
