"""The `outpost` command: Django's management commands, and those that need only the rules."""

import argparse
import gc
import os
import sys
from importlib.metadata import version

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from core.errors import first_line
from games.rules import referee
from operations import verify

USAGE = """Usage: outpost COMMAND. Add --help to a command for its options.

  serve             Run the site
  worker, beat      Run the jobs and their scheduler, with REDIS_URL
  doctor            Try the database, Redis, the worker, mail and the address, and say what to mend
  createsuperuser   Make an account for /admin/
  backup, restore   Write all data to a file, or load it into an empty database
  demo              Fill an empty site with sample players
  token             Print a new API token for a player
  void              Strike out a match
  refold            Check every stored match against its log
  rebuild_ratings   Work out all ratings again
  verify            Check an exported match
  referee           Answer rules questions on standard input

Django's own commands work too: `outpost help --commands` lists them all."""


def main() -> None:
    # Only the last case starts Django. The others must work with no settings, and create no data folder.
    match sys.argv[1:]:
        case [] | ["help" | "--help" | "-h"]:
            print(USAGE)
        case ["version" | "--version"]:
            print(version("outpost"))
        case ["referee", *rest]:
            argparse.ArgumentParser("outpost referee", description=referee.__doc__).parse_args(rest)
            referee.run(sys.stdin.buffer, sys.stdout)
        case ["verify", *rest]:
            verify.main(rest)
        case arguments:
            _manage(arguments)


def _manage(arguments: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "outpost_site.settings")
    # The bots' matrices are small, so numpy's extra threads would only take CPU from other work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        # Django would hold back an error in the settings, and some commands would then fail without it.
        database = settings.DATABASES["default"]
        # A pool would hide why it cannot connect, and its threads would not survive the worker's fork.
        if arguments[0] != "serve":
            database.get("OPTIONS", {}).pop("pool", None)
        _load_django()
        execute_from_command_line(["outpost", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"outpost: {error}")
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in arguments:
            raise
        cause = first_line(error)
        sys.exit(
            f"outpost: The database cannot be used: {cause}. Set DATABASE_URL and OUTPOST_DATA_DIR "
            "as for the site, and if it is new, run `outpost migrate` first."
        )


def _load_django() -> None:
    """What is loaded here lasts as long as the process, so the garbage collector need never walk it."""
    gc.disable()
    django.setup()
    gc.freeze()
    gc.set_threshold(20_000)  # At the default of 700 it runs very often, and finds little.
    gc.enable()
