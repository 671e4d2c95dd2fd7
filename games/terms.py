"""The terms of a match: what its players agree to before it starts.

`Terms` is the only list of them. To add one, give `Terms` a field, `Match` a column of the same name with
its migration, and `RoomForm` a control. Storing it, reading it, the API and rematches follow from the field.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from core import times
from core.refusals import Illegal
from core.sentences import plural_sentence
from games.models import Match
from games.models.match import is_live
from games.rules import GAMES, rules_for
from games.rules.base import AnyRules
from games.rules.series import MOST_WINS
from games.schedules import Schedule

# This was released under this module's name.
DAY = times.DAY

SHORTEST_CLOCK = 5
LONGEST_CLOCK = 14 * DAY
HIGHEST_RATING_LIMIT = 4000


@dataclass(frozen=True, slots=True)
class AskAgain:
    """Which changes to a term the players in a room must agree to again. Without this, any change counts."""

    # Takes the new value and the one that they agreed to.
    is_needed: Callable[[Any, Any], bool] = operator.ne


ASK_IF_RAISED = AskAgain(operator.gt)
ASK_IF_LOWERED = AskAgain(operator.lt)
NEVER_ASK = AskAgain(lambda new, agreed: False)


class Terms(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    game: str = Field(examples=list(GAMES))
    seats: Annotated[int, NEVER_ASK] = 2
    turn_seconds: Annotated[int, ASK_IF_LOWERED] = DAY
    # Fixed deadlines, in place of `turn_seconds`, which then stays at a day.
    schedule: Schedule | None = None
    # None stands for `usual_reserve`.
    reserve_seconds: Annotated[int | None, ASK_IF_LOWERED] = None
    allow_away: Annotated[bool, ASK_IF_LOWERED] = True
    rated: Annotated[bool, ASK_IF_RAISED] = False
    private: Annotated[bool, ASK_IF_LOWERED] = False
    auto_start: Annotated[bool, NEVER_ASK] = False
    options: dict[str, Any] = {}
    # The wins that take a series. With 1 there is no series, only a single match.
    first_to: Annotated[int, ASK_IF_RAISED] = 1
    # Who may take a seat in a public room uninvited. Reliability is the percentage of moves made on time.
    min_rating: Annotated[int | None, NEVER_ASK] = None
    max_rating: Annotated[int | None, NEVER_ASK] = None
    min_reliability: Annotated[int | None, NEVER_ASK] = None

    @classmethod
    def of(cls, match: Match) -> "Terms":
        return cls(**{term: getattr(match, column) for term, column in COLUMNS.items()})

    @property
    def is_live(self) -> bool:
        return is_live(self.turn_seconds)

    @property
    def has_limits(self) -> bool:
        return (self.min_rating, self.max_rating, self.min_reliability) != (None, None, None)

    @property
    def usual_reserve(self) -> int:
        return 0 if self.is_live else self.turn_seconds

    @property
    def reserve(self) -> int:
        return self.usual_reserve if self.reserve_seconds is None else self.reserve_seconds

    def without_limits(self) -> "Terms":
        return self.model_copy(update={"min_rating": None, "max_rating": None, "min_reliability": None})

    def for_a_rematch(self, seats: int | None = None) -> "Terms":
        return self.model_copy(update={"auto_start": True, "seats": seats or self.seats})

    def ask_more_than(self, agreed: "Terms") -> bool:
        """Whether players who joined on the `agreed` terms must be asked again before they play on these."""
        new, old = self.by_column(), agreed.by_column()
        return any(_ask_again(term).is_needed(new[column], old[column]) for term, column in COLUMNS.items())

    def by_column(self) -> dict[str, Any]:
        """Each term under the name of its column, which is also its name in the API's answers."""
        values = {column: getattr(self, term) for term, column in COLUMNS.items()}
        schedule = self.schedule.model_dump(mode="json") if self.schedule else None
        return values | {"reserve_seconds": self.reserve, "schedule": schedule}

    def to_store(self, rules_version: int | None = None) -> dict[str, Any]:
        """The values for a match's row, under the newest rules by default. `Illegal` refuses the terms."""
        rules = rules_for(self.game, rules_version)
        options = rules.options.load(self.options)
        _check_seats(self.seats, rules)
        if self.schedule and self.turn_seconds != DAY:
            raise Illegal("Give a schedule or a time for each move, but not both.", code="wrong_schedule")
        _check_clocks(self.turn_seconds, self.reserve)
        _check_limits(self)
        if not 1 <= self.first_to <= MOST_WINS:
            raise Illegal(
                "The wins that take a series must be from 1 to %(most)s.",
                code="wrong_first_to",
                most=MOST_WINS,
            )
        if self.rated and rules.is_endless(options):
            raise Illegal("A rated match needs a round limit.", code="rated_needs_limit")
        return self.by_column() | {"rules_version": rules.version, "options": rules.options.dump(options)}

    def apply_to(self, match: Match) -> None:
        """Raises `Illegal`, with nothing changed, if these terms are not on offer."""
        for column, value in self.to_store().items():
            setattr(match, column, value)


# Each term's column in `Match`. Only `seats` needs another name, since `Match.seats` are the seats' rows.
COLUMNS = {term: "seat_count" if term == "seats" else term for term in Terms.model_fields}


def _ask_again(term: str) -> AskAgain:
    marks = Terms.model_fields[term].metadata
    return next((mark for mark in marks if isinstance(mark, AskAgain)), AskAgain())


def _check_seats(seats: int, rules: AnyRules) -> None:
    if seats in rules.seat_counts:
        return
    fewest, most = rules.seat_counts[0], rules.seat_counts[-1]
    if fewest == most:
        raise Illegal(
            plural_sentence(
                "%(game)s takes %(count)s seat.",
                "%(game)s takes %(count)s seats.",
                count=most,
                game=rules.name,
            ),
            code="wrong_seat_count",
        )
    raise Illegal(
        "%(game)s takes %(fewest)s to %(most)s seats.",
        code="wrong_seat_count",
        game=rules.name,
        fewest=fewest,
        most=most,
    )


def _check_clocks(turn_seconds: int, reserve_seconds: int) -> None:
    longest = times.duration_phrase(LONGEST_CLOCK)
    if not SHORTEST_CLOCK <= turn_seconds <= LONGEST_CLOCK:
        raise Illegal(
            "The clock must be from %(shortest)s to %(longest)s.",
            code="wrong_clock",
            shortest=times.duration_phrase(SHORTEST_CLOCK),
            longest=longest,
        )
    if not 0 <= reserve_seconds <= LONGEST_CLOCK:
        raise Illegal(
            "The reserve must be from nothing to %(longest)s.", code="wrong_reserve", longest=longest
        )


def _check_limits(terms: Terms) -> None:
    if terms.private and terms.has_limits:
        raise Illegal(
            "Only a public room can limit ratings or reliability. Clear the limits, or make it public.",
            code="wrong_limits",
        )
    ratings = [limit for limit in (terms.min_rating, terms.max_rating) if limit is not None]
    if not all(1 <= limit <= HIGHEST_RATING_LIMIT for limit in ratings):
        raise Illegal(
            "A limit on ratings must be from 1 to %(most)s.",
            code="wrong_limits",
            most=str(HIGHEST_RATING_LIMIT),
        )
    if ratings != sorted(ratings):
        raise Illegal("The lowest rating cannot be above the highest.", code="wrong_limits")
    if terms.min_reliability is not None and not 1 <= terms.min_reliability <= 100:
        raise Illegal("A limit on reliability must be a percentage from 1 to 100.", code="wrong_limits")
