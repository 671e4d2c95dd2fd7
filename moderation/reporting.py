"""Filing a player's report."""

from django.db import transaction

from accounts.models import User
from core import limits
from moderation import notices
from moderation.models import Report
from notifications import dispatch


def file_report(*, reporter: User, player: User, text: str, quoted: str) -> Report:
    """Store the report, and tell the staff of it."""
    limits.REPORTS.spend(reporter.pk)
    with transaction.atomic():
        report = Report.objects.create(
            reporter=reporter, player=player, player_name=player.username, text=text, quoted=quoted
        )
        dispatch.notify(notices.REPORT, report)
    return report
