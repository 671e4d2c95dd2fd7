"""What happened, in enough detail to narrate it. Only `Drew` and `Shuffled` hold secrets."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from games.rules.outpost18.actions import Role
from games.rules.outpost18.cards import Strike
from games.rules.outpost18.position import Pile


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    card: str
    role: Role
    type: Literal["played"] = "played"


@dataclass(frozen=True, slots=True)
class Attacked:
    seat: int
    card: str
    # The ship's own power, then each gain.
    power: tuple[int, ...]
    plays: int
    discard: tuple[str, ...]
    strike: Strike | None
    target: str | None
    type: Literal["attacked"] = "attacked"


@dataclass(frozen=True, slots=True)
class Destroyed:
    seat: int
    card: str
    type: Literal["destroyed"] = "destroyed"


@dataclass(frozen=True, slots=True)
class Drew:
    seat: int
    cards: Pile
    type: Literal["drew"] = "drew"


@dataclass(frozen=True, slots=True)
class Shuffled:
    deck: Pile
    type: Literal["shuffled"] = "shuffled"


@dataclass(frozen=True, slots=True)
class Discarded:
    seat: int
    cards: tuple[str, ...]
    type: Literal["discarded"] = "discarded"


Event = Annotated[Played | Attacked | Destroyed | Drew | Shuffled | Discarded, Field(discriminator="type")]
