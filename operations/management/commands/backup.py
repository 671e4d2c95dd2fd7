from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from operations import backups, startup


class Command(BaseCommand):
    help = "Write all data to one file, as of one moment. The site can keep running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: str, file: Path, **options: Any) -> str:
        try:
            with startup.only_one_process():
                return f"Wrote {backups.write(file):,} rows to {file}."
        except OSError as error:
            raise CommandError(f"{file} cannot be written: {error.strerror}.") from None
