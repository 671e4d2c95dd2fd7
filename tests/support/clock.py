from datetime import timedelta

from django.utils import timezone

from games.models import Heartbeat
from games.services import deadlines, heartbeats


class Clock:
    def __init__(self, traveller):
        self._traveller = traveller
        heartbeats.beat("web")
        heartbeats.beat("sweep")

    def set(self, at):
        self._traveller.move_to(at)
        Heartbeat.objects.update(at=timezone.now())

    def advance(self, *, down=(), **length):
        """Time passes, and no sweep has seen its end yet. The parts in `down` are silent throughout."""
        self._traveller.shift(timedelta(**length))
        Heartbeat.objects.exclude(part__in=down).update(at=timezone.now())

    def step(self, **by):
        """The server's clock is set ahead or back, and no time passes."""
        self._traveller.shift(timedelta(**by))

    def sweep_after(self, **length):
        self.advance(**length)
        deadlines.sweep()

    def recover(self):
        """Every part is working again, and has had its first turn."""
        heartbeats.beat("web")
        deadlines.sweep()
        deadlines.give_back_outages()
