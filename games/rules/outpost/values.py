"""Outpost's options, action, state, view and events."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt, with_config

from games.rules.base import Leaving
from games.rules.codec import EXACT
from games.rules.outpost.battle import Battle, Orders, Tally
from games.rules.outpost.rewards import RewardId

Ending = Literal["last_standing", "round_limit", "only_bots_left"] | Leaving

SOLDIERS = range(20, 501)
ROUND_LIMITS = range(3, 101)


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Options:
    soldiers: Annotated[StrictInt, Field(ge=SOLDIERS[0], le=SOLDIERS[-1])] = 100
    round_limit: Annotated[StrictInt, Field(ge=ROUND_LIMITS[0], le=ROUND_LIMITS[-1])] | None = 12
    all_in: StrictBool = False


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Allocate:
    type: Literal["allocate"]
    soldiers: tuple[StrictInt, ...]


def allocate(soldiers: Orders) -> Allocate:
    return Allocate("allocate", soldiers)


@dataclass(frozen=True, slots=True)
class State:
    options: Options
    round: int
    armies: tuple[int, ...]
    regions: tuple[RewardId, ...]
    orders: tuple[Orders | None, ...]
    # The commanders who are out, lowest place first. Those in one group share their place.
    out: tuple[tuple[int, ...], ...] = ()
    ending: Ending | None = None


@dataclass(frozen=True, slots=True)
class View:
    round: int
    round_limit: int | None
    all_in: bool
    armies: tuple[int, ...]
    regions: tuple[RewardId, ...]
    locked: tuple[bool, ...]
    # None for a seat that has given no orders, or whose orders the viewer may not see.
    orders: tuple[Orders | None, ...]


@dataclass(frozen=True, slots=True)
class Opened:
    round: int
    regions: tuple[RewardId, ...]
    type: Literal["opened"] = "opened"


@dataclass(frozen=True, slots=True)
class LockedIn:
    seat: int
    soldiers: Orders | None
    type: Literal["locked_in"] = "locked_in"


@dataclass(frozen=True, slots=True)
class Fought:
    round: int
    battles: tuple[Battle, ...]
    tallies: tuple[Tally, ...]
    type: Literal["fought"] = "fought"


Event = Annotated[Opened | LockedIn | Fought, Field(discriminator="type")]
