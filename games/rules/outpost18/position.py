"""Where the cards are: the whole truth (`Position`) and what one viewer sees of it (`View`)."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from games.rules.base import Leaving
from games.rules.outpost18.actions import Action

Phase = Literal["main", "discard", "over"]
Ending = Literal["core_destroyed", "all_built", "turn_limit"] | Leaving
Count = Annotated[StrictInt, Field(ge=0, le=1_000_000)]
SeatNumber = Annotated[StrictInt, Field(ge=0, le=1)]

# Cards, or only their number for a viewer from whom they are hidden.
Pile = tuple[str, ...] | int


def size(pile: Pile) -> int:
    return pile if isinstance(pile, int) else len(pile)


@dataclass(frozen=True, slots=True)
class Ship:
    card: str
    ready: StrictBool


@dataclass(frozen=True, slots=True)
class Player:
    # Oldest first, for the time-out rule.
    hand: tuple[str, ...] = ()
    upgrades: tuple[str, ...] = ()
    fleet: tuple[Ship, ...] = ()


@dataclass(frozen=True, slots=True)
class Position:
    turn: Count
    active: SeatNumber
    phase: Phase
    winner: SeatNumber | None
    plays: Count
    damage: Count
    bonus: Count
    discard: tuple[str, ...]
    # Top first.
    deck: tuple[str, ...]
    players: tuple[Player, Player]
    reshuffles: Count = 0
    ending: Ending | None = None

    @classmethod
    def opening(cls, deck: tuple[str, ...], players: tuple[Player, Player]) -> "Position":
        return cls(
            1, 0, "main", winner=None, plays=1, damage=0, bonus=0, discard=(), deck=deck, players=players
        )

    @property
    def me(self) -> Player:
        return self.players[self.active]

    @property
    def rival(self) -> Player:
        return self.players[1 - self.active]


@dataclass(frozen=True, slots=True)
class SeenPlayer:
    hand: Pile
    upgrades: tuple[str, ...]
    fleet: tuple[Ship, ...]


@dataclass(frozen=True, slots=True)
class View:
    turn: int
    active: int
    phase: Phase
    winner: int | None
    plays: int
    damage: int
    bonus: int
    discard: tuple[str, ...]
    deck: Pile
    players: tuple[SeenPlayer, ...]
    legal: tuple[Action, ...]


# The public figures of a side are worked out in the same way from the truth and from a view.
Side = Player | SeenPlayer
