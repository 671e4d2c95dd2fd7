"""The control beside a player's name that offers Block and Report.

It is a button and the sheet that the button opens, and neither needs a script. They are built here and
not in a template because a leaderboard or a chat draws up to a hundred of them.
"""

from functools import cached_property

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext

from accounts.http import reader

BUTTON = (
    '<button type="button" class="person-button quiet" popovertarget="{id}" aria-label="{label}" '
    'title="{label}"></button>'
)
SHEET = (
    '<div id="{id}" class="sheet person-sheet" popover role="dialog" aria-label="{name}">'
    '<b class="break">{name}</b><p class="muted">{effect}</p>'
    '<form class="row wrap end" method="post" action="{action}">'
    '<input type="hidden" name="csrfmiddlewaretoken" value="{csrf}">'
    '<input type="hidden" name="name" value="{name}"><input type="hidden" name="next" value="{back}">'
    '<button type="button" class="quiet" popovertarget="{id}" popovertargetaction="hide">{close}</button>'
    '<a class="button" href="{reports}?{query}">{report}</a><button name="{verb}">{verb_label}</button>'
    "</form></div>"
)


class PersonMenus:
    """The controls of one page. They share one query, for the players whom the reader has blocked."""

    def __init__(self, request: HttpRequest, back: str) -> None:
        self._request, self._reader, self._back = request, reader(request), back

    def button(self, name: str, place: str) -> str:
        """`place` tells apart the controls of one name on one page."""
        if not self._is_offered_for(name):
            return ""
        if name in self._blocked:
            label = gettext("Unblock or report %(name)s")
        else:
            label = gettext("Block or report %(name)s")
        return format_html(BUTTON, id=_sheet_id(name, place), label=label % {"name": name})

    def sheet(self, name: str, place: str, message_id: int | None = None) -> str:
        """With a chat message, the report quotes it."""
        if not self._is_offered_for(name):
            return ""
        if name in self._blocked:
            verb, verb_label = "unblock", gettext("Unblock")
            effect = gettext("You have blocked this player.")
        else:
            verb, verb_label = "block", gettext("Block")
            effect = gettext("Blocking hides their chat from you and stops their invitations.")
        return format_html(
            SHEET,
            id=_sheet_id(name, place),
            name=name,
            effect=effect,
            verb=verb,
            verb_label=verb_label,
            query=urlencode({"message": str(message_id)} if message_id else {"player": name}),
            **self._shared_values,
        )

    def _is_offered_for(self, name: str) -> bool:
        return self._reader is not None and name != self._reader.username

    @cached_property
    def _blocked(self) -> set[str]:
        assert self._reader
        return set(self._reader.blocked.values_list("username", flat=True))

    @cached_property
    def _shared_values(self) -> dict[str, str]:
        return {
            "action": reverse("blocked"),
            "reports": reverse("reports"),
            "csrf": get_token(self._request),
            "back": self._back,
            "close": gettext("Close"),
            "report": gettext("Report"),
        }


def _sheet_id(name: str, place: str) -> str:
    return f"person-{place}-{name}"
