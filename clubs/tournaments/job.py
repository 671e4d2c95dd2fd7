"""The job that starts, ends and pairs the stages of every tournament."""

import logging
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from clubs.models import Nudge, Tournament
from clubs.tournaments import progress
from core.database import DATABASE_FAILURES

logger = logging.getLogger(__name__)

# The job leaves a tournament that failed alone for this long.
SET_ASIDE = timedelta(seconds=30)


def waiting(now: Any) -> list[QuerySet[Any]]:
    return [Tournament.objects.filter(due_at__lte=now), Nudge.objects.filter(due_at__lte=now)]


def move_due_tournaments() -> None:
    """Any number may run at once: the second to get a tournament's lock finds nothing left to do."""
    due, nudges = waiting(timezone.now())
    for tournament_id in {*due.values_list("pk", flat=True), *nudges.values_list("tournament", flat=True)}:
        try:
            progress.move_on(tournament_id)
        except DATABASE_FAILURES:
            raise  # The database has failed, which is no fault of this tournament.
        except Exception:
            later, its_nudges = timezone.now() + SET_ASIDE, Nudge.objects.filter(tournament=tournament_id)
            if Tournament.objects.filter(pk=tournament_id).update(due_at=later):
                logger.exception("Could not move tournament %s on; it is set aside", tournament_id)
                its_nudges.update(due_at=later)
            else:  # It has been deleted.
                its_nudges.delete()
