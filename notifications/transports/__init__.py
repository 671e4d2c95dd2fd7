from django.utils.translation import gettext_lazy as _

from notifications.transports.base import Sender, Transport
from notifications.transports.calendar import CALENDAR
from notifications.transports.inbox import INBOX
from notifications.transports.mail import Mail
from notifications.transports.push import Push
from notifications.transports.webhook import Webhook

SENDERS: list[Sender] = [
    Mail("email", _("E-mail")),
    Push("push", _("Push")),
    Webhook("webhook", _("Webhook")),
]
TRANSPORTS: dict[str, Transport] = {transport.id: transport for transport in (INBOX, *SENDERS, CALENDAR)}
