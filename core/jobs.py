"""A periodic job. It finds its work in the database, so a lost or doubled tick does no harm."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from django.db import InterfaceError, OperationalError, close_old_connections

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
