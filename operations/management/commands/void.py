from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from core.refusals import Refusal
from games.reading import access
from games.services import operator


class Command(BaseCommand):
    help = "Strike out a match, even one that will not load. Ratings are rebuilt without it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("code", help="the match's code or link")

    def handle(self, *args: str, code: str, **options: Any) -> str:
        try:
            operator.void(match_id=access.find(code))
        except Refusal as refusal:
            raise CommandError(refusal) from None
        return "The match is void."
