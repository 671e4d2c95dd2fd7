"""The `outpost` command: Django's management commands, and those that need only the rules."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from games.rules import referee
from outpost_site import verify


def main() -> None:
    # These go straight to the rules, so that no setting is read and no file is made.
    if sys.argv[1:] == ["referee"]:
        return referee.run(sys.stdin.buffer, sys.stdout)
    if sys.argv[1:2] == ["verify"]:
        return verify.main(sys.argv[2:])
    if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
        print("Without a database: outpost verify FILE, outpost referee")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "outpost_site.settings")
    try:
        execute_from_command_line(["outpost", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"outpost: {error}")
