"""The settings of a room."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from core.refusals import Illegal
from games.models import Match
from games.models.match import is_live
from games.rules import GAMES, rules_for

DAY = 24 * 3600
SHORTEST_CLOCK = 5
LONGEST_CLOCK = 14 * DAY


class Terms(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    game: str = Field(examples=list(GAMES))
    seats: int = 2
    turn_seconds: int = DAY
    reserve_seconds: int | None = None
    allow_away: bool = True
    rated: bool = False
    private: bool = False
    auto_start: bool = False
    options: dict[str, Any] = {}

    @classmethod
    def of(cls, match: Match) -> "Terms":
        return cls(
            game=match.game,
            seats=match.seat_count,
            turn_seconds=match.turn_seconds,
            reserve_seconds=match.reserve_seconds,
            allow_away=match.allow_away,
            rated=match.rated,
            private=match.private,
            auto_start=match.auto_start,
            options=match.options,
        )

    @property
    def is_live(self) -> bool:
        return is_live(self.turn_seconds)

    @property
    def usual_reserve(self) -> int:
        return 0 if self.is_live else self.turn_seconds

    @property
    def reserve(self) -> int:
        return self.usual_reserve if self.reserve_seconds is None else self.reserve_seconds

    def for_a_rematch(self) -> "Terms":
        return self.model_copy(update={"auto_start": True})

    def ask_more_than(self, agreed: "Terms") -> bool:
        """Whether someone who joined on those terms could now lose, or be watched, as they never agreed."""
        return (
            (self.game, self.options) != (agreed.game, agreed.options)
            or self.rated > agreed.rated
            or self.private < agreed.private
            or self.turn_seconds < agreed.turn_seconds
            or self.reserve < agreed.reserve
            or self.allow_away < agreed.allow_away
        )

    def apply_to(self, match: Match) -> None:
        """Raises `Illegal`, with nothing changed, if these terms are not on offer."""
        rules = rules_for(self.game)
        options = rules.options.load(self.options)
        if self.seats not in (counts := rules.seat_counts):
            allowed = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
            raise Illegal(f"{rules.name} takes {allowed} seats.")
        if not SHORTEST_CLOCK <= self.turn_seconds <= LONGEST_CLOCK:
            raise Illegal(f"The clock must be from {SHORTEST_CLOCK} seconds to {LONGEST_CLOCK // DAY} days.")
        if not 0 <= (self.reserve_seconds or 0) <= LONGEST_CLOCK:
            raise Illegal(f"The reserve must be from nothing to {LONGEST_CLOCK // DAY} days.")
        if self.rated and rules.is_endless(options):
            raise Illegal(f"A rated match needs a {rules.round_name} limit.")
        match.game, match.rules_version, match.options = (
            rules.game,
            rules.version,
            rules.options.dump(options),
        )
        match.seat_count, match.turn_seconds = self.seats, self.turn_seconds
        match.rated, match.private, match.auto_start = self.rated, self.private, self.auto_start
        match.reserve_seconds, match.allow_away = self.reserve, self.allow_away
