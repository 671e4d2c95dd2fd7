"""Noticing that moves cannot be stored, which is an outage even while heartbeats can be.

One match's failure proves nothing, as that match may be damaged. What counts is a trial move in a match of
its own, or the database saying that its disk is full. No player can bring about either.
"""

import logging
import secrets
from contextlib import suppress
from datetime import timedelta

from django.db import Error, connection, transaction
from django.db.models import F
from django.db.models.functions import Coalesce
from django.utils import timezone

from core import rows
from core.errors import first_line
from games.models import Heartbeat, Match, Move, Round

logger = logging.getLogger(__name__)

# The error codes of PostgreSQL and of SQLite for a full disk.
DISK_FULL = ("53100", "SQLITE_FULL")
# A trial may fit on a full disk where a real move did not, so it is not believed for this long afterwards.
DOUBT = timedelta(seconds=10)


def try_a_move() -> bool:
    """Whether the rows of a move can be written. They are rolled back, and a refusal goes on record."""
    # No real match has a dash in its code.
    match = Match(code=f"-{secrets.token_hex(3)[:5]}", rules_version=0, seat_count=0, turn_seconds=0)
    move = Move(match=match, number=1, round=1, entry={}, events=[])
    closed = Round(match=match, number=1, step=1, scores=[], events=[])
    update = rows.update(match, [Match._meta.get_field("steps")])
    try:
        with transaction.atomic():
            rows.write([rows.insert(match), rows.insert(move), rows.insert(closed), update])
            transaction.set_rollback(True)
    except Error as error:
        if _is_unreachable(error):
            raise
        _note_refusal(error, at_least=timedelta())
        return False
    return True


def is_to_blame(error: Error) -> bool:
    """After a failed write: whether the fault is the database's and not one match's."""
    # If these checks fail as well, so do the heartbeats, and their silence is recorded as the outage.
    with suppress(Error):
        if _is_unreachable(error) or not try_a_move():
            return True
        if _code(error) not in DISK_FULL:
            return False
        _note_refusal(error, at_least=DOUBT)
    return True


def _note_refusal(error: Error, *, at_least: timedelta) -> None:
    """Record an outage. It counts from the last heartbeat, which is the last time that a trial succeeded."""
    logger.error("Moves cannot be stored, so clocks are stopped: %s", first_line(error))
    with transaction.atomic():
        Heartbeat.objects.filter(part="web").update(
            refused_since=Coalesce(F("refused_since"), F("at")), refused_until=timezone.now() + at_least
        )


def _is_unreachable(error: Error) -> bool:
    """Whether the database is down or locked, so that another query would only wait and fail again."""
    return connection.connection is None or _code(error) == "SQLITE_BUSY"


def _code(error: Error) -> str | None:
    cause = error.__cause__
    return getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", None)
