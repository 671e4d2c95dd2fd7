"""Telling a club's channel who is still to move, once for each deadline on a long clock."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import channel
from clubs.channel import Topic, Words
from clubs.models import Club
from core import times
from core.direction import isolated
from games.models import Seat
from games.models.match import LONG_CLOCK
from games.services import heartbeats

# A post is made when a deadline comes this near. It also covers those in the following `GATHER`, so a
# channel gets at most one such post in that time.
LEAD = timedelta(hours=2)
GATHER = timedelta(hours=1)


def post_due() -> None:
    if heartbeats.is_time_owed():  # The deadlines are about to move.
        return
    now = timezone.now()
    near = _on_the_clock().filter(
        Q(deadline_at__gt=now) & Q(deadline_at__gt=OuterRef("reminded_until")),
        match__club_id=OuterRef("pk"),
        deadline_at__lte=now + LEAD,
    )
    for club in Club.objects.exclude(webhook_url="").filter(Exists(near)):
        # The subject holds whole seconds, so the next post starts exactly where this one ends.
        since, until = club.reminded_until, (now + LEAD + GATHER).replace(microsecond=0)
        with transaction.atomic():
            if Club.objects.filter(pk=club.pk, reminded_until=since).update(reminded_until=until):
                channel.post(club, TOPIC, f"{club.pk} {int(since.timestamp())} {int(until.timestamp())}")


def _on_the_clock() -> QuerySet[Seat]:
    """A private room in a listed club is left out, since the club's members cannot see it."""
    return Seat.objects.filter(
        Q(match__private=False) | Q(match__members_only=True),
        match__turn_seconds__gte=int(LONG_CLOCK.total_seconds()),
        match__is_damaged=False,
        user__isnull=False,
    )


def _word(subject: str) -> Words | None:
    """Names those who are still to move now. It gives no time of day, which would need a zone."""
    club_id, *window = subject.split()
    since, until = (datetime.fromtimestamp(int(at), UTC) for at in window)
    now = timezone.now()
    seats = _on_the_clock().filter(
        match__club_id=club_id, deadline_at__gt=max(since, now), deadline_at__lte=until
    )
    lines = []
    for name, deadline_at in seats.order_by("deadline_at", "pk").values_list("user__username", "deadline_at"):
        assert deadline_at
        minutes = max(1, round((deadline_at - now) / timedelta(minutes=1)))
        lines.append(_("%(name)s has %(time)s left.") % {"name": name, "time": times.span(60 * minutes)})
    if not lines:
        return None
    club = Club.objects.get(pk=club_id)
    heading = _("%(club)s: still to move") % {"club": isolated(club.name)}
    # A player with several matches that are due together is named once.
    return Words(heading, list(dict.fromkeys(lines)), club.get_absolute_url())


TOPIC = channel.register(Topic("still_to_move", gettext_lazy("Still to move"), _word))
