from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from operations import doctor


class Command(BaseCommand):
    help = (
        "Try the database, Redis, the worker, the mail server and the site's address, and say what to mend."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mail-to", metavar="ADDRESS", default="", help="also send a test e-mail there")

    def handle(self, *args: str, mail_to: str, **options: Any) -> None:
        faulty = []
        for part, finding in doctor.examine(mail_to=mail_to):
            self.stdout.write(f"{finding.verdict:<6}{part}: {finding.seen}")
            if finding.mend:
                self.stdout.write(f"      {finding.mend}")
            self.stdout.flush()
            if finding.verdict == "FAULT":
                faulty.append(part)
        if faulty:
            raise CommandError(f"To mend: {', '.join(faulty)}.")
