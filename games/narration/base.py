"""What a game must be able to say, and the sentences that all games share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.translation import listing
from games.reading.history import SeenMove
from games.reading.values import SeenSeat


class Narrator(ABC):
    @property
    @abstractmethod
    def score_name(self) -> str:
        """What `Rules.scores` measures, as the heading of a chart."""

    @abstractmethod
    def tell(self, events: Sequence[Any], seats: Sequence[SeenSeat]) -> Iterable[str]:
        """The events of one move, in sentences."""

    @abstractmethod
    def describe_move(self, view: Any, actions: Sequence[Any]) -> str:
        """A whole decision as instructions, given the view that it was made in."""

    def narrate(self, move: SeenMove, seats: Sequence[SeenSeat]) -> list[str]:
        """One entry of the log: how it came about, unless it was an ordinary move, and then its events."""
        return [*_cause(move, seats), *self.tell(move.events, seats)]


def _cause(move: SeenMove, seats: Sequence[SeenSeat]) -> Iterator[str]:
    if move.kind == "move":
        return
    if move.kind == "abandoned":
        yield _("Nobody was playing any more, so the match was abandoned.")
        return
    if any(seats[seat].is_you for seat in move.seats):
        yield _what_you_did(move.kind)
    if names := [seats[seat].name for seat in move.seats if not seats[seat].is_you]:
        yield _what_others_did(move.kind, len(names)) % {"name": names[0], "names": listing(names)}


def _what_you_did(kind: str) -> str:
    match kind:
        case "timeout":
            return _("You ran out of time, so the rest was played automatically.")
        case "miss":
            return _("You missed the deadline.")
        case "resignation":
            return _("You resigned.")
    return _("You forfeited.")


def _what_others_did(kind: str, count: int) -> str:
    """Several seats can leave in one entry, but a time-out or a miss is always one seat's."""
    match kind:
        case "timeout":
            return _("%(name)s ran out of time, so the rest was played automatically.")
        case "miss":
            return _("%(name)s missed the deadline.")
        case "resignation":
            return ngettext("%(names)s resigned.", "%(names)s resigned.", count)
    return ngettext("%(names)s forfeited.", "%(names)s forfeited.", count)
