"""Regions and finished rounds, put into words and arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.reading.seen import SeenSeat
from games.rules.outpost.battle import Battle, Tally
from games.rules.outpost.rewards import REWARDS, Reward, RewardId
from games.rules.outpost.values import Fought

# In the order of the drawings in terrain.svg.
LANDFORMS = ("Ridge", "Flats", "Pass", "Quarry", "Marsh", "Dunes", "Mesa", "Valley", "Ford", "Crater")
EPITHETS = (
    "Iron",
    "Salt",
    "North",
    "Old",
    "Black",
    "Glass",
    "Red",
    "Fog",
    "Deep",
    "Ash",
    "Far",
    "Pale",
    "Wolf",
)


@dataclass(frozen=True, slots=True)
class Region:
    name: str
    terrain: str
    reward: Reward

    @property
    def label(self) -> str:
        return self.reward.label

    @property
    def effect(self) -> str:
        return "Half your losses return" if self.reward.refund else f"Survivors {self.label}"


def place_name(round_number: int, at: int) -> str:
    """Names are only scenery, so they follow from the round and need no dice."""
    return (
        f"{EPITHETS[(at + (round_number - 1) * 5) % len(EPITHETS)]} {LANDFORMS[_landform(round_number, at)]}"
    )


def region_at(round_number: int, at: int, reward: RewardId) -> Region:
    return Region(place_name(round_number, at), f"t{_landform(round_number, at)}", REWARDS[reward])


@dataclass(frozen=True, slots=True)
class ShownBattle:
    region: Region
    forces: list[tuple[SeenSeat, int]]
    largest: int
    winner: SeenSeat | None
    arithmetic: str
    rewarded: int
    your_loss: int


@dataclass(frozen=True, slots=True)
class Reveal:
    round: int
    battles: list[ShownBattle]
    tallies: list[tuple[SeenSeat, Tally]]
    yours: Tally | None

    @property
    def summary(self) -> str:
        changes = (f"{seat.label} went from {t.before:,} to {t.after:,}" for seat, t in self.tallies)
        return f"Round {self.round} was fought. {'. '.join(changes)}."


def reveal(fought: Fought, seats: Sequence[SeenSeat]) -> Reveal:
    tallies = [(seat, tally) for seat, tally in zip(seats, fought.tallies, strict=True) if tally.before]
    present = [seat for seat, _ in tallies]
    return Reveal(
        round=fought.round,
        battles=[
            _battle(region_at(fought.round, at, battle.reward), battle, present)
            for at, battle in enumerate(fought.battles)
        ],
        tallies=tallies,
        yours=next((tally for seat, tally in tallies if seat.is_you), None),
    )


def _battle(region: Region, battle: Battle, present: Sequence[SeenSeat]) -> ShownBattle:
    largest = max(battle.forces)
    if battle.winner is None:
        arithmetic = "Tied at the top: nobody died, no reward" if largest else "Nobody came"
    else:
        lost = battle.losses(battle.winner)
        survivors = f"{largest:,} − {lost:,} = {battle.survivors:,}" if lost else f"{largest:,} unopposed"
        arithmetic = f"{survivors}, {'with a refund' if region.reward.refund else region.label}"
    return ShownBattle(
        region=region,
        forces=[(seat, battle.forces[seat.number]) for seat in present],
        largest=largest,
        winner=next((seat for seat in present if seat.number == battle.winner), None),
        arithmetic=arithmetic,
        rewarded=battle.rewarded,
        your_loss=sum(battle.losses(s.number) for s in present if s.is_you and s.number != battle.winner),
    )


def _landform(round_number: int, at: int) -> int:
    return (at + (round_number - 1) * 3) % len(LANDFORMS)
