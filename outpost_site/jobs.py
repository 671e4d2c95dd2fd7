"""The list of periodic jobs, and how to tell that one has work.

With Redis, Celery's beat sends the ticks. Without it, `outpost serve` runs each job on a thread.
"""

from functools import partial
from typing import Any

from django.core.management import call_command
from django.db.models import Exists, Q, QuerySet
from django.utils import timezone

from accounts import presence
from accounts.models import AccountMail
from clubs import channel_delivery, still_to_move
from clubs.tournaments import job as tournaments
from coach import reviews
from coach.models import Review
from core.compiled import compiled
from core.jobs import Job
from games.models import Heartbeat, Match, Outage, Seat
from games.services import bots, deadlines, heartbeats
from leaderboards import ledger
from leaderboards.models import Entry, Ledger
from matchmaking import job as queue
from notifications import account_mail, delivery, dispatch
from notifications.models import Delivery, Notice
from notifications.transports import SENDERS
from notifications.transports.base import Sender
from operations import guest_endings
from people import friendships
from puzzles import stock

HEARTBEAT_SECONDS = 2


def _results_to_count(now: Any) -> list[QuerySet[Any]]:
    is_counted_again = Q(due_at__isnull=False, number__isnull=False)
    return [
        Entry.objects.filter(Q(due_at__lte=now) | is_counted_again),
        Ledger.objects.filter(needs_rebuild=True),
    ]


def _sending_by(sender: Sender) -> Job:
    """Each transport has a job of its own, so that a dead one delays no other."""
    return Job(
        sender.id,
        1,
        partial(delivery.send_due, sender),
        lambda now: [Delivery.objects.filter(transport=sender.id, due_at__lte=now)],
    )


# With no deadline due, the sweep still runs often enough to keep up its heartbeat.
SWEEP = Job(
    "sweep",
    1,
    deadlines.sweep,
    lambda now: [Match.objects.filter(due_at__lte=now)],
    idle_seconds=HEARTBEAT_SECONDS,
)
JOBS = [
    SWEEP,
    Job("bots", 0.5, bots.play_due_turns, lambda now: [Seat.objects.filter(bot_due_at__lte=now)]),
    Job("queue", 0.5, queue.pair_due_tickets, lambda now: [queue.due(now)]),
    Job("tournaments", 0.5, tournaments.move_due_tournaments, tournaments.waiting),
    Job("old-tickets", 3600, queue.forget_old_tickets),
    Job("outages", 1, deadlines.give_back_outages, lambda now: [Outage.objects.filter(is_given_back=False)]),
    Job("reviews", 1, reviews.write_due_reviews, lambda now: [Review.objects.filter(due_at__lte=now)]),
    Job("ratings", 0.5, ledger.count_new_results, _results_to_count),
    Job("ranks", 60, ledger.unrank_the_absent),
    Job("notices", 0.5, dispatch.check_notices, lambda now: [Notice.objects.filter(check_at__lte=now)]),
    *map(_sending_by, SENDERS),
    Job("channels", 1, channel_delivery.send_due, lambda now: [channel_delivery.due(now)]),
    Job("still-to-move", 60, still_to_move.post_due),
    Job("old-channel-posts", 3600, channel_delivery.forget_old),
    Job("account-mail", 1, account_mail.send_due, lambda now: [AccountMail.objects.filter(due_at__lte=now)]),
    Job("old-account-mail", 3600, account_mail.forget_old),
    Job("old-notices", 3600, dispatch.forget_old_notices),
    Job("old-friend-requests", 3600, friendships.forget_ended),
    Job("puzzles", 60, stock.top_up),
    Job("presence", 600, presence.forget_old),
    Job("idle-guests", 60, guest_endings.clear_idle_guests),
    Job("sessions", 3600, partial(call_command, "clearsessions")),
]
# Runs in every web process, in both modes.
WEB_HEARTBEAT = Job("heartbeat", HEARTBEAT_SECONDS, partial(heartbeats.beat, "web"))

_WAITING = {job.name: job.waiting for job in JOBS if job.waiting}


def idle_jobs() -> set[str]:
    """The names of the jobs that are known to have no work. One query answers for them all."""
    now = timezone.now()
    return {
        name
        for answers in _has_work(now, now - heartbeats.SILENCE)
        for name, has_work in zip(_WAITING, answers, strict=True)
        if not has_work
    }


@compiled
def _has_work(now: Any, lately: Any) -> QuerySet[Heartbeat, tuple[Any, ...]]:
    """One row, with an answer for each job.

    There is no row unless the sweep has run here lately. So a scheduler that was given another database
    than the workers' knows no job to be idle, and sends every tick.
    """
    answers: list[Any] = [Q(*map(Exists, waiting(now)), _connector=Q.OR) for waiting in _WAITING.values()]
    return Heartbeat.objects.filter(part="sweep", at__gt=lately).values_list(*answers)
