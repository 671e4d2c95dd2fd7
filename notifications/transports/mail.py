import logging
import re
import smtplib

from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse

from notifications import site_values
from notifications.models import Preferences
from notifications.reasons import Reason
from notifications.transports.base import Message, Sender, Undelivered

logger = logging.getLogger(__name__)

# A server often turns down the site itself only when it hears the recipient. It then speaks of relaying or
# of signing in, or gives a status of the class 5.7, which is for security and policy.
REFUSES_THE_SITE = re.compile(rb"^5\.7\.\d|\b(relay(?! recipient)|authenticat|sender)", re.IGNORECASE)
QUOTED_ADDRESS = re.compile(rb"\S+@\S+")


def send_mail(mail: EmailMessage) -> None:
    """Raises `Undelivered`, which is final only if the server will never take this address or this message.

    Whatever the operator can mend is logged and counts as temporary, so the mail goes once it is mended.
    """
    try:
        mail.send()
    except smtplib.SMTPRecipientsRefused as refusal:
        code, words = next(iter(refusal.recipients.values()))
        if code == 530 or REFUSES_THE_SITE.search(QUOTED_ADDRESS.sub(b"", words)):
            raise _site_refused(code, words) from None
        raise Undelivered(Reason.ADDRESS_REFUSED, status=code, is_final=code >= 500) from None
    except smtplib.SMTPDataError as refusal:
        # The server's words are left out of the log, because they may quote a secret link from the message.
        logger.error("The mail server refused a message with the code %s.", refusal.smtp_code)
        code = refusal.smtp_code
        raise Undelivered(Reason.MESSAGE_REFUSED, status=code, is_final=code >= 500) from None
    except smtplib.SMTPResponseException as refusal:
        raise _site_refused(refusal.smtp_code, refusal.smtp_error) from None
    except OSError as error:
        logger.error("Could not send an e-mail: %s", error)
        raise Undelivered(Reason.MAIL_UNREACHABLE) from None


def _site_refused(code: int, words: bytes | str) -> Undelivered:
    logger.error("The mail server refuses this site. Check EMAIL_URL and EMAIL_FROM: %s %r", code, words)
    return Undelivered(Reason.SITE_REFUSED, status=code)


class Mail(Sender):
    may_wake = False

    @property
    def caveat(self) -> Reason | None:
        return None if settings.HAS_MAIL_SERVER else Reason.NO_MAIL_SERVER

    def addresses(self, preferences: Preferences) -> list[str]:
        """An unverified address counts here, so that the player's log can say why nothing came."""
        return [""] if preferences.user.email or preferences.user.verified_address else []

    def send(self, preferences: Preferences, address: str, message: Message) -> None:
        if not (to := preferences.user.verified_address):
            raise Undelivered(Reason.ADDRESS_UNVERIFIED, is_final=True)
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
        send_mail(mail)
