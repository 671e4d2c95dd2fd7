"""What the pages need from each game: drawing its board, rules and decisions, and reading its forms."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict
from django_stubs_ext import StrOrPromise

from games.bots import BOTS
from games.reading.history import SeenMove, SeenRound
from games.reading.values import SeenMatch
from games.rules import rules_for
from games.rules.base import AnyRules, CardPlace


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


class Board(ABC):
    game: ClassVar[str]
    tagline: ClassVar[StrOrPromise]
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

    def draw_round(self, match: SeenMatch, past: SeenRound) -> dict[str, Any]:
        """The context of round.html, for a board that loads its earlier rounds on demand."""
        return {}

    @abstractmethod
    def draw_rules(self) -> dict[str, Any]:
        """The context of rules.html."""

    @abstractmethod
    def draw_decision(
        self, match: SeenMatch, seat: int, played: Sequence[Any], better: Sequence[Any]
    ) -> dict[str, Any]:
        """The context of _decision.html: a position, with the seat's actions and perhaps better ones."""

    @abstractmethod
    def read(self, match: SeenMatch, form: QueryDict, *, as_draft: bool) -> Any:
        """The actions that a submitted form stands for, as JSON."""

    @abstractmethod
    def doubt(self, match: SeenMatch, actions: Sequence[Any]) -> str | None:
        """A question to ask before locking in a move that looks like a slip."""

    def describe_options(self, options: Any) -> list[str]:
        """A short label for each of the game's options."""
        return []
