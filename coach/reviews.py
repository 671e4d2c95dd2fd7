"""Asking for reviews, and the job that writes them."""

import logging
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from accounts.models import User
from coach import analysis
from coach.analysis import Report
from coach.models import Review
from games import limits
from games.models import Status
from games.reading.export import export
from games.reading.seen import SeenMatch
from games.refusals import NotNow
from games.rules.codec import Codec

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=1)
AFTER_A_FAILURE = timedelta(hours=1)
MOST_MOVES = 2_000
REPORTS: Codec[Report] = Codec(Report, "report")


@dataclass(frozen=True, slots=True)
class Progress:
    percent: int
    report: Report | None


def progress(match: SeenMatch) -> Progress | None:
    """None if nobody has asked for one."""
    if match.status != Status.FINISHED:
        raise NotNow("A review comes only after a match has finished.")
    review = Review.objects.filter(match=match.id).first()
    return Progress(review.percent, review.report and REPORTS.load(review.report)) if review else None


def ask(*, match: SeenMatch, user: User) -> Progress:
    if found := progress(match):
        return found
    if match.steps > MOST_MOVES:
        raise NotNow(f"The coach reviews matches of up to {MOST_MOVES:,} moves.")
    limits.REVIEWS.spend(user.pk)
    Review.objects.get_or_create(match_id=match.id)
    return Progress(0, None)


def write_due_reviews() -> None:
    while review := Review.objects.filter(due_at__lte=timezone.now()).order_by("due_at").first():
        if Review.objects.filter(pk=review.pk, due_at=review.due_at).update(due_at=timezone.now() + LEASE):
            _write(review.pk)


def _write(match_id: UUID) -> None:
    row, shown = Review.objects.filter(pk=match_id), 0

    def note(share: float) -> None:
        nonlocal shown
        if (percent := int(99 * share)) >= shown + 5:
            shown = percent
            row.update(percent=percent, due_at=timezone.now() + LEASE)

    try:
        row.update(report=REPORTS.dump(analysis.review(export(match_id), note)), percent=100, due_at=None)
    except Exception:
        logger.exception("Could not review match %s; it is set aside", match_id)
        row.update(due_at=timezone.now() + AFTER_A_FAILURE)
