"""What a tournament is, as far as pairing and standings need to know."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

Player = int  # Any number that names an entrant, such as the id of their entry.


class Format(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round_robin"
    KNOCKOUT = "knockout"


@dataclass(frozen=True)
class Plan:
    format: Format
    seats: int = 2  # The largest table. Only Swiss has more than two.
    # The stages of a Swiss before its final. None suits the number to the field. Late entries change the
    # field, so store the answer of `league_stages` when the tournament starts.
    stages: int | None = None
    final: int = 0  # How many go through to a final. A knockout has none.
    all_at_once: bool = False  # A round robin plays all its games in one stage.
    first_move_matters: bool = False  # Swiss then also pairs so that first moves can be shared out.


@dataclass(frozen=True)
class Table:
    """One pairing, with its result once it has one. A series is one table, and a bye is a table of one."""

    stage: int  # From 1. The stages of a final go on counting.
    number: int  # From 1 within the stage. In a knockout it is the tie's position in the bracket.
    players: tuple[Player, ...]  # In the order of the seats, so the first has the first move.
    # Each player's place, where lower is better and equal is a draw. None while the match is played, and
    # for one that was abandoned or voided.
    places: tuple[int, ...] | None = None
    over: bool = False  # A table that is drawn already over, such as a bye, needs no match.
    walkover: bool = False  # It was decided because a player had left or was absent, not by playing.
    replay: bool = False  # The second match of a drawn tie, which has the stage and number of the first.

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    def rivals(self, player: Player) -> Iterator[Player]:
        return (other for other in self.players if other != player)

    def place(self, player: Player) -> int | None:
        return self.places[self.players.index(player)] if self.places else None

    def against(self, player: Player, rival: Player) -> Fraction | None:
        """1 if the player beat this rival, a half for equal places, 0 for a loss, and None with no result."""
        own, theirs = self.place(player), self.place(rival)
        if own is None or theirs is None:
            return None
        return Fraction(1, 2) if own == theirs else Fraction(own < theirs)

    def points(self, player: Player) -> Fraction | None:
        """The share of rivals whom the player beat, with a half for each equal. None with no result."""
        if self.is_bye:
            return Fraction(1)
        if self.places is None:
            return None
        own = self.places[self.players.index(player)]
        beaten = sum(place > own for place in self.places)
        equals = self.places.count(own) - 1
        return Fraction(2 * beaten + equals, 2 * (len(self.players) - 1))


@dataclass(frozen=True)
class Competition:
    plan: Plan
    # Best seed first, in an order that is fixed at the start. Those who withdraw after the start stay in
    # the list, and late entries go at its end.
    entrants: tuple[Player, ...]
    tables: tuple[Table, ...] = ()  # In any order.
    withdrawn: frozenset[Player] = frozenset()
    # In a round robin, how many games each of those had finished when they left. More may have ended since.
    games_at_leaving: Mapping[Player, int] = field(default_factory=dict, hash=False)

    @property
    def stage(self) -> int:
        """The latest stage that has been paired, or 0."""
        return max((table.stage for table in self.tables), default=0)

    @property
    def active(self) -> list[Player]:
        return [player for player in self.entrants if player not in self.withdrawn]
