"""Giving a picture in the language of the page that named it.

Only the picture's address says which that is, because chat programs and proxies keep one for everyone.
"""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from core.translation import ENGLISH, offered
from games.web.previews import picture


def in_this_language(address: str) -> str:
    language = translation.get_language()
    return address if language == ENGLISH else f"{address}{'&' if '?' in address else '?'}language={language}"


def respond(
    request: HttpRequest, word_card: Callable[[], picture.Card], *, kept_seconds: int
) -> HttpResponse:
    language = _drawable_language(offered(request.GET.get("language")) or ENGLISH)
    with translation.override(language):
        card = word_card()
    response = HttpResponse(picture.draw(card), "image/png", headers={"Content-Language": language})
    patch_cache_control(response, public=True, max_age=kept_seconds)
    return response


def _drawable_language(language: str) -> str:
    """The typeface lacks the letters of many languages, which then get English."""
    with translation.override(language):
        sample = _("Follow the link to watch.")
    return language if picture.drawable(sample) == " ".join(sample.split()) else ENGLISH
