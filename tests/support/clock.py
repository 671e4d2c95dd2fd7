from datetime import timedelta

from games.services import deadlines


class Clock:
    def __init__(self, traveller):
        self._traveller = traveller

    def advance(self, **length):
        """Time passes on a site that is up, and no sweep has seen its end yet."""
        self._traveller.shift(timedelta(**length))

    def sweep_after(self, **length):
        self.advance(**length)
        deadlines.sweep()
