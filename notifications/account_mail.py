"""The job that sends `accounts.mail`. It has a queue of its own, so no backlog of notices delays it."""

import logging
from datetime import timedelta

from django.utils import timezone, translation

from accounts import mail
from accounts.models import AccountMail
from notifications import delivery, site_values
from notifications.reasons import Reason
from notifications.transports.base import Undelivered
from notifications.transports.mail import send_mail

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=2)


def send_due() -> None:
    while due := AccountMail.objects.filter(due_at__lte=timezone.now()).order_by("due_at").first():
        row = AccountMail.objects.filter(pk=due.pk)
        is_claimed = row.filter(due_at=due.due_at).update(
            due_at=timezone.now() + delivery.LEASE, attempts=due.attempts + 1
        )
        if not is_claimed:
            continue
        if failure := _send(due):
            retry_at = delivery.next_try(failure, attempts=due.attempts + 1)
            status = AccountMail.Status.RETRYING if retry_at else AccountMail.Status.FAILED
            row.update(status=status, due_at=retry_at)
        else:
            row.update(status=AccountMail.Status.SENT, due_at=None)


def forget_old() -> None:
    AccountMail.objects.filter(created_at__lt=timezone.now() - KEPT_FOR, due_at=None).delete()


def _send(row: AccountMail) -> Undelivered | None:
    """Returns the failure, if there was one."""
    try:
        with translation.override(row.user.language_of_notices):
            if message := mail.write(row, site=row.site or site_values.address()):
                send_mail(message)
    except Undelivered as failure:
        return failure
    except Exception as error:
        # Only the error's type is logged, because its text may hold the link.
        logger.error("Sending account mail %s failed with %s", row.pk, type(error).__name__)
        return Undelivered(Reason.OUR_FAULT)
    return None
