import logging
import smtplib

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.models import User
from notifications import site_values
from notifications.models import Preferences
from notifications.transports.base import Message, Sender, Undelivered

logger = logging.getLogger(__name__)


def verified_address(user: User) -> str | None:
    addresses = user.emailaddress_set.all()
    return next((address.email for address in addresses if address.verified), None)


class Mail(Sender):
    may_wake = False

    @property
    def caveat(self) -> str:
        return "" if settings.HAS_MAIL_SERVER else "To the console only: this site has no mail server."

    def addresses(self, preferences: Preferences) -> list[str]:
        """An unverified address counts here, so that the player's log can say why nothing came."""
        return [""] if preferences.user.email or verified_address(preferences.user) else []

    def send(self, preferences: Preferences, address: str, message: Message) -> None:
        if not (to := verified_address(preferences.user)):
            raise Undelivered("Your e-mail address is not verified.", is_final=True)
        site = site_values.address()
        unsubscribe = site + reverse("unsubscribe", args=[preferences.unsubscribe_key])
        context = {
            "message": message,
            "name": preferences.user.username,
            "settings": site + reverse("notice_settings"),
            "unsubscribe": unsubscribe,
        }
        headers = {
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        }
        text = render_to_string("notifications/mail.txt", context)
        mail = EmailMultiAlternatives(message.subject, text, to=[to], headers=headers)
        mail.attach_alternative(render_to_string("notifications/mail.html", context), "text/html")
        try:
            mail.send()
        except smtplib.SMTPRecipientsRefused as refusal:
            code = next(iter(refusal.recipients.values()))[0]
            raise Undelivered(
                f"The mail server refused your address ({code}).", is_final=code >= 500
            ) from None
        except smtplib.SMTPResponseException as refusal:
            logger.error("The mail server refused a notice: %s", refusal)
            raise Undelivered(f"The mail server refused the message ({refusal.smtp_code}).") from None
        except OSError as error:
            logger.error("Could not send a notice by e-mail: %s", error)
            raise Undelivered("The mail server could not be reached.") from None
