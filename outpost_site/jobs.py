"""The list of periodic jobs.

With Redis, Celery's beat sends the ticks. Without it, `outpost serve` runs each job on a thread.
"""

from functools import partial

from django.core.management import call_command

from coach import reviews
from core.jobs import Job
from games.services import bots, deadlines, heartbeats
from leaderboards import ledger
from notifications import account_mail, delivery, dispatch
from notifications.transports import SENDERS

SWEEP = Job("sweep", 1, deadlines.sweep)
JOBS = [
    SWEEP,
    Job("bots", 0.5, bots.play_due_turns),
    Job("outages", 1, deadlines.give_back_outages),
    Job("reviews", 1, reviews.write_due_reviews),
    Job("ratings", 0.5, ledger.count_new_results),
    Job("ranks", 60, ledger.unrank_the_absent),
    Job("notices", 0.5, dispatch.check_notices),
    # A job for each transport, so that a dead one delays no other.
    *(Job(sender.id, 1, partial(delivery.send_due, sender)) for sender in SENDERS),
    Job("account-mail", 1, account_mail.send_due),
    Job("old-account-mail", 3600, account_mail.forget_old),
    Job("old-notices", 3600, dispatch.forget_old_notices),
    Job("sessions", 3600, partial(call_command, "clearsessions")),
]
# Runs in every web process, in both modes.
WEB_HEARTBEAT = Job("heartbeat", 2, partial(heartbeats.beat, "web"))
