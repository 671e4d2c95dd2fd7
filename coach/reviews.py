"""Asking for reviews, and the job that writes them."""

import logging
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from coach import analysis, reports
from coach.findings import Analysis
from coach.models import Review
from coach.reports import Report
from core import limits, live
from core.refusals import NotNow
from games.models import Status
from games.reading.export import export
from games.reading.values import SeenMatch

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=1)
AFTER_A_FAILURE = timedelta(hours=1)
MOST_MOVES = 2_000
# A review in progress is held in memory, so only so many players are served at one time.
MOST_AT_ONCE = 20


@dataclass(frozen=True, slots=True)
class Progress:
    percent: int
    report: Report | None


def group(match_id: UUID) -> str:
    """The group of `core.live` that hears of a review's progress."""
    return f"review.{match_id}"


def progress(match: SeenMatch) -> Progress | None:
    """None if nobody has asked for a review. The report is in the current language."""
    if match.status != Status.FINISHED:
        raise NotNow("A review comes only after a match has finished.", code="match_not_finished")
    review = Review.objects.filter(match=match.id).first()
    if review is None:
        return None
    return Progress(
        review.percent, reports.from_stored(review.report, match.rules) if review.report else None
    )


def ask(*, match: SeenMatch, user: User) -> Progress:
    if found := progress(match):
        return found
    if match.steps > MOST_MOVES:
        raise NotNow(
            "The coach reviews matches of up to %(most)s moves.", code="match_too_long", most=MOST_MOVES
        )
    limits.REVIEWS.spend(user.pk)
    Review.objects.get_or_create(match_id=match.id, defaults={"asked_by": user})
    return Progress(0, None)


def write_due_reviews() -> None:
    """Each player has one review in progress, and these take turns, a move at a time."""
    in_progress: dict[int | None, Iterator[bool]] = {}
    while True:
        while len(in_progress) < MOST_AT_ONCE and (review := _claim(except_for=in_progress)):
            in_progress[review.asked_by_id] = _write(review.pk)
        if not in_progress:
            return
        for player, work in list(in_progress.items()):
            if not next(work, False):
                del in_progress[player]


def _claim(*, except_for: Collection[int | None]) -> Review | None:
    """Takes the oldest due review of any other player. Reviews with no asker count as one player's, None."""
    served = Q(asked_by__in=[player for player in except_for if player is not None])
    if None in except_for:
        served |= Q(asked_by=None)
    due = Review.objects.filter(due_at__lte=timezone.now()).exclude(served).order_by("due_at")
    while review := due.first():
        if Review.objects.filter(pk=review.pk, due_at=review.due_at).update(due_at=timezone.now() + LEASE):
            return review
    return None


def _write(match_id: UUID) -> Iterator[bool]:
    """Pauses after each move, by yielding True."""
    row, shown, renewed_at = Review.objects.filter(pk=match_id), 0, timezone.now()
    try:
        for done in analysis.review(export(match_id)):
            if isinstance(done, Analysis):
                row.update(report=reports.ANALYSES.dump(done), percent=100, due_at=None, asked_by=None)
                live.publish(live.Hint(group(match_id), "mine"))
                return
            percent, now = int(99 * done), timezone.now()
            if percent >= shown + 5 or now - renewed_at > LEASE / 4:
                shown, renewed_at = percent, now
                row.update(percent=percent, due_at=now + LEASE)
                live.publish(live.Hint(group(match_id), "mine"))
            yield True
    except Exception:
        logger.exception("Could not review match %s; it is set aside", match_id)
        row.update(due_at=timezone.now() + AFTER_A_FAILURE)
