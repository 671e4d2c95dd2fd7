"""A match's picture for chat programs."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from accounts.http import asker
from core import limits
from core.translation import ENGLISH, offered
from games.models import Status
from games.reading import access, seen
from games.reading.seen import SeenMatch
from games.web.previews import picture, words
from games.web.previews.picture import Card, Figure

# This is short, because a public room can still be made private.
KEPT_SECONDS = 600


def show_picture(request: HttpRequest, code: str) -> HttpResponse:
    limits.PICTURES.spend(asker(request, None))
    match = seen.read(access.by_code(request, code), None)
    if not words.is_shown(match):
        return redirect(words.site_picture())
    language = _language_of_picture(request)
    with translation.override(language):
        card = _card(match)
    response = HttpResponse(picture.draw(card), "image/png", headers={"Content-Language": language})
    patch_cache_control(response, public=True, max_age=KEPT_SECONDS)
    return response


def _language_of_picture(request: HttpRequest) -> str:
    """Only the address says, because a picture is kept for everyone. The typeface lacks many alphabets."""
    language = offered(request.GET.get("language")) or ENGLISH
    with translation.override(language):
        sample = _("Follow the link to watch.")
    return language if picture.drawable(sample) == " ".join(sample.split()) else ENGLISH


def _card(match: SeenMatch) -> Card:
    if match.status == Status.OPEN:
        detail = words.seats_taken(match)
        figures = [Figure(seat.name) for seat in match.seats]
        figures += [Figure()] * (match.terms.seats - len(figures))
    else:
        detail = words.aftermath(match) if match.result else _("Follow the link to watch.")
        figures = [Figure(s.name, s.number, s.place == 1 and not match.is_draw) for s in match.standings]
    return Card(match.rules.game, words.headline(match), detail, tuple(figures))
