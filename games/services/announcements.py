"""What `games` tells the apps above it. Receivers run inside the transaction, and only write rows."""

from dataclasses import dataclass
from typing import Literal

from django.dispatch import Signal

from games.models import ChatMessage

Kind = Literal[
    "invitation",
    "started",
    "your_move",
    "deadline_moved",
    "missed",
    "eliminated",
    "finished",
    "mention",
    "declined",
    "removed",
    "room_closed",
]


@dataclass(frozen=True, slots=True)
class Announcement:
    """Something that happened to one player."""

    kind: Kind
    user_id: int
    round: int = 0
    message: ChatMessage | None = None
    # The id of whatever else it is about, such as the player who declined.
    subject: str = ""


# Sent with `match` and `announcements`, once for each change to a match.
announced = Signal()
# Sent with `match_id` and `user`, when a player has the match's page before their eyes.
looked = Signal()
# Sent with `room`, a `Locked`, when the sweep finds that an open room's time has run out.
room_timed_out = Signal()
# Sent with `game`, a `Locked` that is over, when the sweep finds that the next game of its series is due.
next_game_due = Signal()

# What a match says of itself, whether or not any of its players is left to be told. Each is sent once, in the
# transaction that makes it true, so a receiver's rows are stored together with the change or not at all.
# Sent with `match`, once it is stored as running.
started = Signal()
# Sent with `tables`, a match and its seats for each `started` of one save, for a receiver that works in bulk.
started_together = Signal()
# Sent with `match`, once it is stored as finished or abandoned.
ended = Signal()
# Sent with `match`, the last game of a series, and `places`. That lists the players' places in the order in
# which they joined the first game, whose id is `match.series_id`. It is None if the series has no result.
series_ended = Signal()
# Sent with `match`, once it is stored as voided.
voided = Signal()
# Sent with `match` and `seats` (their numbers), when a ban or a deletion puts those seats out.
seats_removed = Signal()
