"""Verifying an e-mail address."""

import math
from datetime import timedelta

from allauth.account import views as allauth
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import mail
from accounts.models import AccountMail
from core.direction import isolated

# The wait is for each address, whichever account asks, so that nobody can flood a stranger's mailbox.
BETWEEN_LINKS = timedelta(minutes=3)


def send_link(request: HttpRequest, address: EmailAddress) -> None:
    """Sends the link unless one went a moment ago, and tells the player which it was."""
    earlier = AccountMail.objects.filter(kind="verify", to=address.email)
    earlier.filter(user=address.user, status=AccountMail.Status.RETRYING).delete()
    latest = earlier.exclude(status=AccountMail.Status.FAILED).order_by("created_at").last()
    wait = latest.created_at + BETWEEN_LINKS - timezone.now() if latest else timedelta()
    if settings.RATE_LIMITS and wait > timedelta():
        minutes = math.ceil(wait / timedelta(minutes=1))
        refusal = ngettext(
            "No new mail was sent, because a link for %(address)s was asked for a moment ago. "
            "Ask again in %(minutes)d minute.",
            "No new mail was sent, because a link for %(address)s was asked for a moment ago. "
            "Ask again in %(minutes)d minutes.",
            minutes,
        )
        messages.warning(request, refusal % {"address": isolated(address.email), "minutes": minutes})
        return
    mail.queue(address.user, "verify", to=address.email)
    news = _("We are sending a link to %(address)s. Open it to verify the address.")
    messages.info(request, news % {"address": isolated(address.email)})


def follow_link(request: HttpRequest, key: str) -> HttpResponseBase:
    """A mistyped address sends the link to a stranger, so it works only for the account's own browser."""
    confirmation = EmailConfirmationHMAC.from_key(key)
    if confirmation and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if confirmation and confirmation.email_address.user_id != request.user.pk:
        return render(request, "account/email_confirm_other.html", status=403)
    return allauth.confirm_email(request, key=key)


def manage_address(request: HttpRequest) -> HttpResponseBase:
    """Allauth's page, which here also says what became of the last link."""
    links = AccountMail.objects.filter(user=request.user.pk, kind="verify").order_by("created_at")
    return allauth.EmailView.as_view(extra_context={"last_link": links.last})(request)
