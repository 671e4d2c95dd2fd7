from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from accounts import mail, security
from accounts.models import User
from accounts.providers import links


class Command(changepassword.Command):
    help = "Set a player's password. As after a reset by mail, every other way into the account is ended."

    def handle(self, *args: Any, **options: Any) -> str:
        if User.objects.filter(username=options["username"] or getuser(), kind=User.Kind.GUEST).exists():
            raise CommandError("That player is a guest, who gets a password by signing up.")
        done = super().handle(*args, **options)
        user = User.objects.get(username=options["username"] or getuser())
        links.remove_all(user)
        security.end_all_access(user=user)
        mail.warn(user, "password_reset")
        return (
            f"{done}. Their sessions, API tokens, calendar address, push devices and webhook are ended. "
            "Any linked accounts are unlinked."
        )
