from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from operations import backup_file, backups, startup


class Command(BaseCommand):
    help = "Load a backup into an empty database of either kind. Stop the site first."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: str, file: Path, **options: Any) -> str:
        try:
            migrations = backup_file.check(file)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        with startup.only_one_process():
            backups.restore(file, migrations)
        if backups.are_guests_locked_out():
            self.stderr.write(
                "This site's secret key is not the one that the backup was made with, so its guests cannot "
                "get back to their matches. Before you start the site, copy SECRET_KEY or the file "
                "secret-key from the old one."
            )
        return "Restored. Running clocks get back the time since the backup when the site starts."
