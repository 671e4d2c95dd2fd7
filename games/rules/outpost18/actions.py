"""What a player can do, in the notation of the API and the referee."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, with_config

from games.rules.codec import EXACT

Role = Literal["ship", "upgrade"]


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Play:
    card: str
    role: Annotated[Role, Field(alias="as")]
    type: Literal["play"] = "play"


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Attack:
    card: str
    target: Annotated[str | None, Field(exclude_if=lambda target: target is None)] = None
    discard: Annotated[tuple[str, ...], Field(exclude_if=lambda cards: not cards)] = ()
    type: Literal["attack"] = "attack"


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Destroy:
    card: str
    type: Literal["destroy"] = "destroy"


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class EndTurn:
    type: Literal["end_turn"] = "end_turn"


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Discard:
    cards: tuple[str, ...]
    type: Literal["discard"] = "discard"


Action = Annotated[Play | Attack | Destroy | EndTurn | Discard, Field(discriminator="type")]
