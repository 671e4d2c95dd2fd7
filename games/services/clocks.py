"""Each seat's own clock."""

from datetime import timedelta

from games.models import Seat
from games.services.lock import Locked

# A bot has a deadline only so that one which keeps crashing cannot stall a match.
BOT_CLOCK = timedelta(minutes=5)


def start(locked: Locked, seat: Seat) -> None:
    seat.deadline_at = locked.now + (BOT_CLOCK if seat.bot else locked.match.clock)


def stop(seat: Seat) -> None:
    seat.deadline_at = None
