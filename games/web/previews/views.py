"""A match's picture for chat programs."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.http import asker
from core import limits
from games.models import Status
from games.reading import access, seen
from games.reading.values import SeenMatch
from games.web.previews import serving, words
from games.web.previews.picture import Card, Figure

# This is short, because a public room can still be made private.
KEPT_SECONDS = 600


def show_picture(request: HttpRequest, code: str) -> HttpResponse:
    limits.PICTURES.spend(asker(request, None))
    match = seen.read(access.by_code(request, code), None)
    if not words.is_shown(match):
        return redirect(words.site_picture())
    return serving.respond(request, lambda: _card(match), kept_seconds=KEPT_SECONDS)


def _card(match: SeenMatch) -> Card:
    if match.status == Status.OPEN:
        detail = words.seats_taken(match)
        figures = [Figure(seat.name) for seat in match.seats]
        figures += [Figure()] * (match.terms.seats - len(figures))
    else:
        detail = words.aftermath(match) if match.result else _("Follow the link to watch.")
        figures = [Figure(s.name, s.number, s.place == 1 and not match.is_draw) for s in match.standings]
    return Card(match.rules.game, words.headline(match), detail, tuple(figures))
