"""What the pages need from each game. Its templates are in templates/games/<game>/."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from games.bots import BOTS
from games.reading.history import SeenMove, SeenRound
from games.reading.seen import SeenMatch, SeenSeat
from games.rules import rules_for
from games.rules.base import AnyRules, CardPlace
from games.rules.words import listing


@dataclass(frozen=True, slots=True)
class Scene:
    """One moment of a match, for one viewer."""

    match: SeenMatch
    rounds: Sequence[SeenRound]
    moves: Sequence[SeenMove]
    final_cards: Sequence[CardPlace] = ()
    # A form that was refused, so that the board can show it again as it was typed.
    typed: QueryDict | None = None
    is_replay: bool = False


@dataclass(frozen=True, slots=True)
class Share:
    """`part` out of a sample of size `of`."""

    label: str
    part: float
    of: int

    @property
    def percent(self) -> int:
        return round(100 * self.part / self.of) if self.of else 0


@dataclass(frozen=True, slots=True)
class Shares:
    heading: str
    # What the sample counts, in the plural.
    unit: str
    rows: Sequence[Share]


class Board(ABC):
    game: ClassVar[str]
    tagline: ClassVar[str]
    # What `Rules.scores` measures.
    score_name: ClassVar[str]
    # Whether the live board narrates recent moves, which then have to be read.
    shows_moves: ClassVar[bool] = True
    # Cleans to the game's options.
    options_form: ClassVar[type[forms.Form]] = forms.Form

    @property
    def rules(self) -> AnyRules:
        return rules_for(self.game)

    @property
    def levels(self) -> list[str]:
        return list(BOTS[self.game])

    def template(self, name: str) -> str:
        return f"games/{self.game}/{name}.html"

    @abstractmethod
    def draw(self, scene: Scene) -> dict[str, Any]:
        """The context of board.html."""

    def draw_round(self, match: SeenMatch, *rounds: SeenRound) -> dict[str, Any]:
        """The context of round.html, for a board that loads its earlier rounds on demand."""
        return {}

    @abstractmethod
    def teach(self) -> dict[str, Any]:
        """The context of rules.html."""

    @abstractmethod
    def read(self, match: SeenMatch, form: QueryDict, *, as_draft: bool) -> Any:
        """The actions that a submitted form stands for, as JSON."""

    @abstractmethod
    def doubt(self, match: SeenMatch, actions: Sequence[Any]) -> str | None:
        """A question to ask before locking in a move that looks like a slip."""

    @abstractmethod
    def if_time_runs_out(self, match: SeenMatch) -> str:
        """What the time-out rule would play for the reader."""

    @abstractmethod
    def tell(self, events: Sequence[Any], seats: Sequence[SeenSeat]) -> Iterable[str]:
        """One move's events in sentences."""

    @abstractmethod
    def describe_move(self, view: Any, actions: Sequence[Any]) -> str:
        """A whole decision in words, given the view that it was made in."""

    @abstractmethod
    def habits(self, counts: Counter[str]) -> list[Shares]:
        """A player's counts from `games.rules.habits`, for their profile."""

    def statistics(self, counts: Counter[str]) -> list[Shares]:
        """The whole site's counts."""
        return self.habits(counts)

    def describe_options(self, options: Any) -> list[str]:
        return []

    def narrate(self, move: SeenMove, seats: Sequence[SeenSeat]) -> list[str]:
        who = listing([seats[seat].label for seat in move.seats])
        preface = {
            "timeout": f"{who} ran out of time, so the rest was played automatically.",
            "miss": f"{who} missed the deadline.",
            "resignation": f"{who} resigned.",
            "forfeit": f"{who} forfeited.",
            "abandoned": "Nobody was playing any more, so the match was abandoned.",
        }.get(move.kind)
        return [line for line in (preface, *self.tell(move.events, seats)) if line]
