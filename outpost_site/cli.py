"""The `outpost` command: Django's management commands, and those that need only the rules."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from games.rules import referee


def main() -> None:
    if sys.argv[1:] == ["referee"]:
        # Straight to the rules, so that no setting is read and no file is made.
        referee.run(sys.stdin.buffer, sys.stdout)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "outpost_site.settings")
    try:
        execute_from_command_line(["outpost", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"outpost: {error}")
