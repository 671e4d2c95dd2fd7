"""The control beside a player's name that offers Block and Report.

It is a button and the sheet that the button opens, and neither needs a script. They are built here and
not in a template because a leaderboard or a chat draws up to a hundred of them.
"""

import html
from functools import cached_property
from urllib.parse import quote

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.safestring import SafeString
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

    def draw(self, parts: str, name: str, place: str, message_id: int | None = None) -> str:
        """`parts` is BUTTON, SHEET or both. `place` tells apart the controls of one name on one page.

        With a chat message, the report quotes it.
        """
        if self._reader is None or name == self._reader.username:
            return ""
        shared = self._to_unblock if name in self._blocked else self._to_block
        safe_name = html.escape(name)
        drawn = parts.format(
            id=f"person-{html.escape(place)}-{safe_name}",
            name=safe_name,
            label=shared["label_pattern"] % {"name": safe_name},
            query=f"message={message_id}" if message_id else f"player={quote(name)}",
            **shared,
        )
        return SafeString(drawn)

    @cached_property
    def _blocked(self) -> set[str]:
        assert self._reader
        return set(self._reader.blocked.values_list("username", flat=True))

    @cached_property
    def _to_block(self) -> dict[str, str]:
        return self._shared_values(
            verb="block",
            verb_label=gettext("Block"),
            label_pattern=gettext("Block or report %(name)s"),
            effect=gettext("Blocking hides their chat from you and stops their invitations."),
        )

    @cached_property
    def _to_unblock(self) -> dict[str, str]:
        return self._shared_values(
            verb="unblock",
            verb_label=gettext("Unblock"),
            label_pattern=gettext("Unblock or report %(name)s"),
            effect=gettext("You have blocked this player."),
        )

    def _shared_values(self, **words: str) -> dict[str, str]:
        """What is the same for many names is translated and escaped only once."""
        values = {
            "action": reverse("blocked"),
            "reports": reverse("reports"),
            "csrf": get_token(self._request),
            "back": self._back,
            "close": gettext("Close"),
            "report": gettext("Report"),
            **words,
        }
        return {key: html.escape(value) for key, value in values.items()}
