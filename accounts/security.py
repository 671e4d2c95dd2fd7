"""Taking an account back from whoever else has had it."""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.dispatch import Signal

from accounts.models import User

# Sent with `user`. Each app ends whatever it keeps that acts for the account or hears its news.
access_ended = Signal()


@transaction.atomic
def end_all_access(*, user: User) -> None:
    """Ends every session and token, and everything else that an intruder may have left behind."""
    user.times_signed_out_everywhere += 1
    user.save(update_fields=["times_signed_out_everywhere"])
    user.tokens.all().delete()
    if user.verified_address:
        for pending in EmailAddress.objects.filter(user=user, verified=False):
            pending.remove()
    access_ended.send(User, user=user)
