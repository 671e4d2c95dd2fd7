"""Showing users' own text, which may run from right to left, without disturbing the text around it."""

import re
import unicodedata

from django import template
from django.utils.html import format_html
from django.utils.translation import get_language_bidi

register = template.Library()

# Embeddings, overrides and isolates. A stray one could end our isolate early and reverse what follows it.
CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
START_ISOLATE = {"ltr": "\u2066", "rtl": "\u2067"}
END_ISOLATE = "\u2069"
# Players' names are always in Latin letters, so "@Ann" says nothing about the language of a message.
MENTION = re.compile(r"@[A-Za-z0-9_.-]+")
# Unicode's classes of letters, and of Arabic digits.
LETTER_DIRECTIONS = {"L": "ltr", "R": "rtl", "AL": "rtl"}
RIGHT_TO_LEFT = {"R", "AL", "AN"}


@register.filter
def direction_of(text: str) -> str:
    """The value of HTML's `dir`, taken from the first letter outside a mention."""
    for character in MENTION.sub("", text):
        if direction := LETTER_DIRECTIONS.get(unicodedata.bidirectional(character)):
            return direction
    return "ltr"


@register.filter
def isolated(text: str) -> str:
    """One line for where there is no markup: inside a sentence, an attribute, a mail, a push or a webhook.

    Left-to-right text in a left-to-right language needs no isolate, and gets none.
    """
    # A line break would end the isolate.
    line = " ".join(CONTROLS.sub("", text).split())
    has_right_to_left = any(unicodedata.bidirectional(character) in RIGHT_TO_LEFT for character in line)
    if has_right_to_left or get_language_bidi():
        return f"{START_ISOLATE[direction_of(line)]}{line}{END_ISOLATE}"
    return line


@register.filter
def bdi(text: str) -> str:
    """The text as an element of a page."""
    return format_html('<bdi dir="{}">{}</bdi>', direction_of(text), CONTROLS.sub("", text))
