"""Taking an account back from whoever else has had it."""

from allauth.account.models import EmailAddress
from django.contrib import auth
from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.http import HttpRequest

from accounts.models import User

# Sent with `user`. Each app ends whatever it keeps that acts for the account or hears its news.
access_ended = Signal()
# Sent with `request` and `user`, when every session but the request's own has been ended.
other_browsers_signed_out = Signal()


def sign_out_other_browsers(request: HttpRequest, *, user: User) -> None:
    User.objects.filter(pk=user.pk).update(times_signed_out_everywhere=F("times_signed_out_everywhere") + 1)
    # The count is not read back, or this session would survive a sign-out that came at the same moment.
    user.times_signed_out_everywhere += 1
    auth.update_session_auth_hash(request, user)
    other_browsers_signed_out.send(User, request=request, user=user)


@transaction.atomic
def end_all_access(*, user: User) -> None:
    """Ends every session and token, and everything else that an intruder may have left behind."""
    # The count is read afresh, because an intruder's session may already hold the one after the caller's.
    locked = User.objects.locking()
    user.refresh_from_db(fields=["times_signed_out_everywhere"], from_queryset=locked)
    user.times_signed_out_everywhere += 1
    user.save(update_fields=["times_signed_out_everywhere"])
    user.tokens.all().delete()
    if user.verified_address:
        for pending in EmailAddress.objects.filter(user=user, verified=False):
            pending.remove()
    access_ended.send(User, user=user)
