from argparse import ArgumentParser
from typing import Any

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from accounts import tokens
from accounts.models import User
from games.services import bot_accounts
from operations import startup


class Command(BaseCommand):
    help = "Print a new API token for a player."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--create", action="store_true", help="make the account if there is none")
        parser.add_argument("--bot", action="store_true", help="mark the account as a bot, for good")

    def handle(self, *args: str, username: str, create: bool, bot: bool, **options: Any) -> str:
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
        if bot:
            bot_accounts.mark(user=user)
        return tokens.issue(user=user, label="From the command line")
