import html
from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts.models import User
from people import circles

NAME_TO_COME = "{name}"

register = template.Library()
register.simple_tag(circles.standing_with)


@register.filter
def is_online_for(other: User, reader: User) -> bool:
    return circles.is_seen_online(other, by=reader)


@register.simple_tag
def challenge_button(name: str) -> str:
    """It sends the form with the id `challenge`. A leaderboard has seventy, which share one drawing."""
    return SafeString(_blank_challenge_button(get_language()).replace(NAME_TO_COME, html.escape(name)))


# The language is an argument only so that each language has its own entry in the cache.
@cache
def _blank_challenge_button(language: str) -> str:
    return render_to_string("people/_challenge_button.html", {"name": NAME_TO_COME})
