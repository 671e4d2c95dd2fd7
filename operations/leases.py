"""When the server's clock is put back, the jobs' waiting work must not wait out the step as well."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Value
from django.db.models.functions import Greatest
from django.dispatch import receiver

from accounts.models import AccountMail
from clubs.models import ChannelPost
from coach.models import Review
from games.services.clock_steps import clock_put_back
from leaderboards.models import Entry
from notifications.models import Delivery, Notice


@receiver(clock_put_back)
def bring_work_forward(now: datetime, step: timedelta, **kwargs: Any) -> None:
    # A held delivery may be waiting for its reader to wake, which is a time of day and not a delay.
    deliveries = Delivery.objects.exclude(status=Delivery.Status.HELD)
    others = (Entry.objects.all(), Review.objects.all(), AccountMail.objects.all(), ChannelPost.objects.all())
    for work in (deliveries, *others):
        work.filter(due_at__gt=now).update(due_at=Greatest(F("due_at") - step, Value(now)))
    # Checking a notice early does no harm, and works out the time of its next check afresh.
    Notice.objects.filter(check_at__gt=now).update(check_at=now)
