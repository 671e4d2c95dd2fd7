"""The periodic jobs. Each finds its work in the database, so a lost or doubled tick does no harm.

With Redis, Celery's beat sends the ticks. Without it, `outpost serve` runs each job on a thread.
"""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from django.core.management import call_command
from django.db import InterfaceError, OperationalError, close_old_connections

from coach import reviews
from games.services import bots, deadlines, heartbeats
from leaderboards import ledger
from notifications import account_mail, delivery, dispatch
from notifications.transports import SENDERS

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    name: str
    seconds: float
    work: Callable[[], object]
    _running: threading.Lock = field(default_factory=threading.Lock)

    def run(self) -> None:
        """Skips the tick if this process is still on the last one, so a slow job holds only one thread."""
        if not self._running.acquire(blocking=False):
            return
        try:
            self.work()
        except (InterfaceError, OperationalError) as error:
            logger.error(
                "The job %s could not use the database: %s", self.name, str(error).partition("\n")[0]
            )
        except Exception:
            logger.exception("The job %s failed", self.name)
        finally:
            self._running.release()
            close_old_connections()

    def run_on_a_thread(self, stop: threading.Event) -> None:
        def repeat() -> None:
            self.run()
            while not stop.wait(self.seconds):
                self.run()

        threading.Thread(target=repeat, name=self.name, daemon=True).start()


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
