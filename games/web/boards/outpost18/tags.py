"""Template tags for cards. A board shows dozens, and there are few different ones, so each is drawn once."""

from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from core.translation import listing, translate
from games.rules.outpost18.cards import CORE_SHIELDS, Resources, translatable_name
from games.web.boards.outpost18.faces import Face, amounts

register = template.Library()


@register.filter
def card_name(card: str) -> str:
    return translate(translatable_name(card))


@register.filter
def card_names(cards: Iterable[str]) -> str:
    return listing(map(translatable_name, cards))


@register.simple_tag
def card_part(name: str, face: Face | None = None) -> str:
    """Draws templates/games/outpost18/_<name>.html, which may use nothing but `face` and `core_shields`."""
    return _draw_part(get_language(), name, face)


@register.simple_tag
def resource_amounts(resources: Resources, with_zeros: bool = False) -> str:
    return _draw_amounts(get_language(), resources, with_zeros)


# The language is an argument only so that each language has its own entries in the cache.
@lru_cache(maxsize=2048)
def _draw_part(language: str, name: str, face: Face | None) -> str:
    return render_to_string(f"games/outpost18/_{name}.html", {"face": face, "core_shields": CORE_SHIELDS})


@lru_cache(maxsize=512)
def _draw_amounts(language: str, resources: Resources, with_zeros: bool) -> str:
    shown = amounts(resources, with_zeros=with_zeros)
    # The file's last line break would show as a space.
    return mark_safe(render_to_string("games/outpost18/_amounts.html", {"amounts": shown}).strip())
