"""The one interface that every game implements."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeVar

from core.refusals import Illegal
from core.sentences import Sentence, sentence
from games.rules.codec import Codec
from games.rules.dice import Dice

Options = TypeVar("Options")
State = TypeVar("State")
Action = TypeVar("Action")
Event = TypeVar("Event")
View = TypeVar("View")

Leaving = Literal["resignation", "forfeit"]
ENDINGS_BY_LEAVING = {
    "resignation": sentence("The match ended by resignation."),
    "forfeit": sentence("The match ended by forfeit."),
}


def in_english(endings: Mapping[str, Sentence]) -> dict[str, str]:
    return {reason: str(ending) for reason, ending in endings.items()}


# This released name stays for other programs. The site itself uses `ENDINGS_BY_LEAVING`.
LEAVINGS = in_english(ENDINGS_BY_LEAVING)


def game_over() -> Illegal:
    return Illegal("The game is over.", code="game_over")


def cannot_resume() -> Illegal:
    return Illegal("The game cannot go on from this position.", code="unplayable_position")


@dataclass(frozen=True, slots=True)
class Table:
    """What stays the same throughout a match, whatever the game."""

    seats: int
    dice: Dice
    bots: frozenset[int] = frozenset()
    # A state to play on from, as JSON, in place of the usual start.
    origin: Any = None


@dataclass(frozen=True, slots=True)
class Viewer:
    """Whose eyes a view is for: a seat's, a spectator's (no seat), or those of a finished match's replay."""

    seat: int | None = None
    sees_all: bool = False

    def sees(self, seat: int) -> bool:
        return self.sees_all or seat == self.seat


SPECTATOR = Viewer()
EVERYTHING = Viewer(sees_all=True)


@dataclass(frozen=True, slots=True)
class Step(Generic[State, Event]):
    state: State
    events: tuple[Event, ...] = ()


@dataclass(frozen=True, slots=True)
class Preview(Generic[View, Event]):
    """Where a draft leads, as its own seat sees it."""

    view: View
    events: tuple[Event, ...] = ()


@dataclass(frozen=True, slots=True)
class Result:
    """Places by seat, shared as in sport (1, 1, 3), and the permanent name of the way the game ended."""

    places: tuple[int, ...]
    reason: str


@dataclass(frozen=True, slots=True)
class CardPlace:
    card: str
    zone: str
    seat: int | None
    position: int
    ready: bool = False


class Rules(ABC, Generic[Options, State, Action, Event, View]):
    """One version of one game. A method that takes a player's input raises `Illegal` to refuse it.

    `State` and `Event` hold secrets. Only what `view`, `view_event` and `preview` return may be shown.
    """

    game: ClassVar[str]
    name: ClassVar[str]
    # "round" or "turn". Pages use it to choose between whole sentences.
    round_name: ClassVar[str]
    seat_counts: ClassVar[range]
    # Whether seat 0 moves first, so that the players of a series take that seat in turn.
    has_first_player: ClassVar[bool] = False
    # Each `Result.reason` as a sentence to translate, and the same in English.
    ending_sentences: ClassVar[Mapping[str, Sentence]]
    endings: ClassVar[Mapping[str, str]]

    options: Codec[Options]
    states: Codec[State]
    actions: Codec[tuple[Action, ...]]
    events: Codec[tuple[Event, ...]]
    views: Codec[View]

    def __init__(self, *, version: int) -> None:
        self.version = version

    # Changing the state

    @abstractmethod
    def start(self, options: Options, table: Table) -> Step[State, Event]: ...

    @abstractmethod
    def resume(self, state: State, table: Table) -> Step[State, Event]:
        """Start from a position, with all that is still to come drawn afresh. It may come from a file."""

    @abstractmethod
    def play(self, state: State, seat: int, actions: Sequence[Action], table: Table) -> Step[State, Event]:
        """Lock in one whole decision."""

    @abstractmethod
    def leave(self, state: State, seats: Sequence[int], how: Leaving, table: Table) -> Step[State, Event]:
        """Put these seats out at the same moment. At least one other must still be in."""

    # Drafts

    @abstractmethod
    def preview(self, state: State, seat: int, draft: Sequence[Action]) -> Preview[View, Event]:
        """Try out part of a decision. It takes no dice, so it cannot reveal a draw."""

    @abstractmethod
    def complete(self, state: State, seat: int, draft: Sequence[Action]) -> tuple[Action, ...]:
        """The time-out rule: the whole decision that is played for a seat with this draft."""

    def is_empty(self, draft: Sequence[Action]) -> bool:
        """Whether a draft does nothing, so that running out of time with it is a miss."""
        return not draft

    # Public facts

    @abstractmethod
    def round(self, state: State) -> int:
        """Counted from 1. One clock covers all of a seat's decisions in a round."""

    @abstractmethod
    def waiting(self, state: State) -> Sequence[int]:
        """The seats with something to decide."""

    @abstractmethod
    def still_in(self, state: State) -> Sequence[int]: ...

    @abstractmethod
    def scores(self, state: State) -> tuple[int, ...]:
        """One number per seat that shows how the match stands. More is better."""

    @abstractmethod
    def result(self, state: State) -> Result | None: ...

    def standing(self, state: State) -> tuple[int, ...] | None:
        """By seat, where more is better, for scoring an unfinished match. None if a position cannot say."""
        return None

    def was_cut_short(self, view: View, result: Result) -> bool:
        """Whether a resignation or a forfeit ended the match before its last round was played out."""
        return result.reason in ENDINGS_BY_LEAVING

    def rounds_to_allow(self, options: Options) -> int:
        """How many rounds a tournament's stage leaves time for, unless its organiser chooses."""
        return 20

    def is_endless(self, options: Options) -> bool:
        """Whether a match with these options might never end, which rules out rating it."""
        return False

    @abstractmethod
    def habits(self, event: Event) -> Iterable[tuple[int, str, int]]:
        """What an event adds to a finished match's counts, as (seat, key, amount)."""

    # Secrets

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> View: ...

    @abstractmethod
    def view_event(self, event: Event, viewer: Viewer) -> Event: ...

    def view_events(self, events: Iterable[Event], viewer: Viewer) -> tuple[Event, ...]:
        return tuple(self.view_event(event, viewer) for event in events)

    def card_places(self, state: State) -> Sequence[CardPlace]:
        """Where every card is, hidden ones included."""
        return ()

    # `outpost referee`

    @abstractmethod
    def referee(self, question: dict[str, Any]) -> dict[str, Any]: ...


AnyRules = Rules[Any, Any, Any, Any, Any]
