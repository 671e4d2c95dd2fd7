"""The notice that a daily ticket found nobody. One that finds a match causes that match's own notices."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from notifications.kinds import Kind, Wording, register

TICKET_EXPIRED = register(
    Kind(
        name="ticket_expired",
        label=gettext_lazy("No rival found"),
        word=lambda notice, match: Wording(
            _("The queue"),
            _("Your search for a daily match has ended without finding one. You can start another."),
            reverse("play"),
        ),
        audience=lambda ticket: [ticket.user],
        transports=("inbox", "email"),
    )
)
