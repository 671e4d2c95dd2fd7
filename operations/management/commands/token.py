from argparse import ArgumentParser
from typing import Any

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from accounts import tokens
from accounts.models import User
from operations import startup


class Command(BaseCommand):
    help = "Print a new API token for a player."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--create", action="store_true", help="make the account if there is none")

    def handle(self, *args: str, username: str, create: bool, **options: Any) -> str:
        startup.migrate()
        user = User.objects.named(username)
        if user is None:
            if not create:
                raise CommandError(f"No player is called {username}. Add --create to make the account.")
            try:
                user = User.objects.create_user(get_adapter().clean_username(username.strip()))
            except ValidationError as error:
                raise CommandError(error.messages[0]) from None
        if user.is_guest:
            raise CommandError(f"{user} is a guest, and must sign up to have a token.")
        if not user.is_active:
            raise CommandError(f"{user} is banned, so a token would not work.")
        return tokens.issue(user=user, label="From the command line")
