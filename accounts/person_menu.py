"""The control beside a player's name that offers Block and Report. Neither of its forms needs a script.

Among a few names it is a button with a sheet of its own. In a leaderboard or a chat, which may have a hundred
names, it is only a link to `person_page`, and person-link.js shows that page as a sheet.
"""

import html
from functools import cached_property
from urllib.parse import quote

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from accounts.finding import player_in_address
from accounts.http import SignedInRequest, reader
from accounts.models import User
from core.compiled import compiled
from core.http import number_in
from core.urls import url_of

LINK = '<a class="button person-button quiet" href="{href}" aria-label="{label}"></a>'
BUTTON_AND_SHEET = (
    '<button type="button" class="person-button quiet" popovertarget="{id}" aria-label="{label}" '
    'title="{label}"></button>'
    '<div id="{id}" class="sheet person-sheet" popover role="dialog" aria-label="{name}">'
    '<b class="row break">{crest}{name}</b><p class="muted">{effect}</p>'
    '<form class="row wrap end" method="post" action="{action}">'
    '<input type="hidden" name="csrfmiddlewaretoken" value="{csrf}">'
    '<input type="hidden" name="name" value="{name}"><input type="hidden" name="next" value="{back}">'
    '<button type="button" class="quiet" popovertarget="{id}" popovertargetaction="hide">{close}</button>'
    '<a class="button" href="{reports}?player={quoted_name}">{report}</a>'
    '<button name="{verb}">{verb_label}</button></form></div>'
)


@login_required
def person_page(request: SignedInRequest, name: str) -> HttpResponse:
    """With `?message=`, the report quotes that chat message."""
    person = player_in_address(name)
    words = _words(is_blocked=request.user.has_blocked(person))
    message_id = number_in(request.GET, "message")
    context = {
        **words,
        "name": person.username,
        "label": words["label_pattern"] % {"name": person.username},
        "report_query": f"message={message_id}" if message_id else f"player={quote(person.username)}",
        "back": _page_that_linked_here(request),
    }
    return render(request, "accounts/person.html", context)


def _page_that_linked_here(request: HttpRequest) -> str:
    site = request.build_absolute_uri("/")
    referrer = request.headers.get("Referer", "")
    # A path that began with two slashes or a backslash would lead to another site.
    return "/" + referrer.removeprefix(site).lstrip("/\\") if referrer.startswith(site) else url_of("blocked")


def _words(*, is_blocked: bool) -> dict[str, str]:
    if is_blocked:
        return {
            "verb": "unblock",
            "verb_label": gettext("Unblock"),
            "label_pattern": gettext("Unblock or report %(name)s"),
            "effect": gettext("You have blocked this player."),
        }
    return {
        "verb": "block",
        "verb_label": gettext("Block"),
        "label_pattern": gettext("Block or report %(name)s"),
        "effect": gettext("Blocking hides their chat from you and stops their invitations."),
    }


class PersonMenus:
    """The controls of one page. They share one query, for the players whom the reader has blocked."""

    def __init__(self, request: HttpRequest, back: str) -> None:
        self._request, self._reader, self._back = request, reader(request), back
        self._escaped_words: dict[bool, dict[str, str]] = {}

    def link(self, name: str, message_id: int | None = None) -> str:
        if not self._is_offered(name):
            return ""
        href = url_of("person", name) + (f"?message={message_id}" if message_id else "")
        label = self._words_for(name)["label_pattern"] % {"name": html.escape(name)}
        return SafeString(LINK.format(href=html.escape(href), label=label))

    def button_and_sheet(self, name: str, place: str, crest: str) -> str:
        """`place` tells apart the controls of one name on one page. `crest` is the player's, as HTML."""
        if not self._is_offered(name):
            return ""
        words, safe_name = self._words_for(name), html.escape(name)
        drawn = BUTTON_AND_SHEET.format(
            id=f"person-{html.escape(place)}-{safe_name}",
            name=safe_name,
            crest=crest,
            quoted_name=quote(name),
            label=words["label_pattern"] % {"name": safe_name},
            **words,
            **self._same_in_every_sheet,
        )
        return SafeString(drawn)

    def _is_offered(self, name: str) -> bool:
        return self._reader is not None and name != self._reader.username

    def _words_for(self, name: str) -> dict[str, str]:
        """They are translated and escaped only once, however many names the page has."""
        is_blocked = name in self._blocked
        if is_blocked not in self._escaped_words:
            self._escaped_words[is_blocked] = _escaped(_words(is_blocked=is_blocked))
        return self._escaped_words[is_blocked]

    @cached_property
    def _blocked(self) -> set[str]:
        assert self._reader
        return set(_names_blocked_by(self._reader.pk))

    @cached_property
    def _same_in_every_sheet(self) -> dict[str, str]:
        values = {
            "action": url_of("blocked"),
            "reports": url_of("reports"),
            "csrf": get_token(self._request),
            "back": self._back,
            "close": gettext("Close"),
            "report": gettext("Report"),
        }
        return _escaped(values)


def _escaped(values: dict[str, str]) -> dict[str, str]:
    return {key: html.escape(value) for key, value in values.items()}


@compiled
def _names_blocked_by(user_id: int) -> QuerySet[User, str]:
    blocked = User.blocked.through.objects.filter(from_user=user_id).values("to_user")
    return User.objects.filter(pk__in=blocked).values_list("username", flat=True)
