"""Mail about the account itself: verifying an address, resetting a password, and warnings of changes.

A request only writes a row. A job sends it at once, whatever the player's mutes and sleep hours.
"""

from collections.abc import Callable
from dataclasses import dataclass

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from allauth.core import context
from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import AccountMail, User
from core.direction import isolated

RESET_IT = _("Reset my password")
IF_NOT_YOU = _(
    "If that was you, there is nothing to do. If not, reset your password, or ask whoever runs the site."
)
IGNORE_IT = _("If you did not ask for this, you can ignore it.")


def _verification_path(mail: AccountMail) -> str | None:
    address = EmailAddress.objects.filter(user=mail.user, email=mail.to, verified=False).first()
    return reverse("account_confirm_email", args=[EmailConfirmationHMAC(address).key]) if address else None


def _reset_path(mail: AccountMail) -> str | None:
    user = mail.user
    if user.verified_address != mail.to or not user.is_active:
        return None
    key = default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(user), key])


def _path_to_ask_for_a_reset(mail: AccountMail) -> str:
    return reverse("account_reset_password")


@dataclass(frozen=True)
class Kind:
    """The defaults are those of a warning. `text` may use the mail's `%(detail)s`."""

    heading: StrOrPromise
    text: StrOrPromise
    action: StrOrPromise = RESET_IT
    footer: StrOrPromise = IF_NOT_YOU
    # Gives the link's path, or None if the mail is no longer wanted.
    path: Callable[[AccountMail], str | None] = _path_to_ask_for_a_reset


KINDS = {
    "verify": Kind(
        _("Verify your address"),
        _(
            "Open the link where you are signed in to this account. Then we can remind you of deadlines, "
            "and you can reset a forgotten password."
        ),
        _("Verify this address"),
        IGNORE_IT,
        _verification_path,
    ),
    "reset": Kind(
        _("Reset your password"),
        _("Someone asked for a new password for your account. The link works once, for three days."),
        _("Choose a new password"),
        IGNORE_IT,
        _reset_path,
    ),
    "password_reset": Kind(
        _("Your password was reset"),
        _(
            "Every other browser is signed out. Your API tokens, calendar address, push devices and webhook "
            "no longer work, so set up again those that you need."
        ),
    ),
    "signed_out": Kind(
        _("You were signed out everywhere"),
        _(
            "Every browser is signed out. Your API tokens, calendar address, push devices and webhook "
            "no longer work, so set up again those that you need."
        ),
    ),
    "password_changed": Kind(_("Your password was changed"), _("Every other browser is signed out.")),
    "address_added": Kind(
        _("A new address was given"),
        _("Your account’s mail will go to %(detail)s instead, once that address is verified."),
    ),
    "address_changed": Kind(_("Your address was changed"), _("Your account’s mail now goes to %(detail)s.")),
    "address_removed": Kind(
        _("Your address was removed"), _("This address no longer belongs to your account.")
    ),
    "provider_linked": Kind(
        _("An account was linked"), _("An account at %(detail)s can now sign in as you, with no password.")
    ),
    "provider_unlinked": Kind(
        _("An account was unlinked"),
        _("The account at %(detail)s can no longer sign in as you. You can link it again in Settings."),
    ),
    "token_made": Kind(_("An API token was made"), _("The token “%(detail)s” lets a program play as you.")),
    "webhook_set": Kind(_("A webhook was set"), _("Your notices now go to a chat channel too.")),
    "renamed": Kind(
        _("Your name was changed"), _("You no longer sign in as %(detail)s, but by your new name.")
    ),
}


def queue(user: User, kind: str, *, to: str, detail: str = "") -> None:
    request = context.request
    site = settings.SITE_URL or (request.build_absolute_uri("/").rstrip("/") if request else "")
    AccountMail.objects.create(user=user, kind=kind, to=to, detail=detail, site=site)


def warn(user: User, kind: str, detail: str = "") -> None:
    """Tells the verified address, if there is one, of a change that an intruder might have made."""
    if address := user.verified_address:
        queue(user, kind, to=address, detail=detail)


def write(mail: AccountMail, *, site: str) -> EmailMultiAlternatives | None:
    """The message with a fresh link, or None if it is no longer wanted."""
    kind = KINDS[mail.kind]
    if (path := kind.path(mail)) is None:
        return None
    parts = {
        "kind": kind,
        "name": mail.user.username,
        "text": str(kind.text) % {"detail": isolated(mail.detail)},
        "link": site + path,
    }
    message = EmailMultiAlternatives(
        _("Outpost: %(heading)s") % {"heading": kind.heading},
        render_to_string("accounts/mail.txt", parts),
        to=[mail.to],
        headers={"Auto-Submitted": "auto-generated"},
    )
    message.attach_alternative(render_to_string("accounts/mail.html", parts), "text/html")
    return message
