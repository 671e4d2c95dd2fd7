"""The parts of a seen tournament. Everyone who may see the tournament may see all of these."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from uuid import UUID

from accounts.models import User
from clubs.competition import Separated
from core.sentences import Sentence
from core.translation import translate


@dataclass(frozen=True, slots=True)
class SeenEntrant:
    number: int
    # The name, not yet worded in any language. Pages use `name`.
    called: str | Sentence
    is_you: bool
    user_id: int | None
    kind: str = User.Kind.PERSON
    seed: int | None = None
    # An `Entrant.Leaving`. It is empty while the player takes part.
    left_because: str = ""

    @property
    def name(self) -> str:
        return translate(self.called)

    @property
    def english_name(self) -> str:
        """For the API and for files, which are the same in every language."""
        return str(self.called)


@dataclass(frozen=True, slots=True)
class Result:
    """How one player did at one table. The place and the points are None while there is no result."""

    entrant: SeenEntrant
    stage: int
    table_size: int
    is_over: bool
    place: int | None
    points: Fraction | None
    table_id: int
    # A bye and a walkover have no match.
    has_match: bool


@dataclass(frozen=True, slots=True)
class SeenTable:
    id: int
    stage: int
    number: int
    # In the order of the table's players.
    results: Sequence[Result]
    # A `Table.Rule`. It is empty until the table has its result.
    rule: str
    # What an unfinished match was scored by: "wins", "armies" and "seconds", in the order of `results`.
    figures: dict[str, list[int]]
    # The match, or the first game of its series.
    match_id: UUID | None
    # The second match of a drawn tie has the stage and the number of the first.
    is_replay: bool

    @property
    def is_bye(self) -> bool:
        return len(self.results) == 1

    @property
    def own_result(self) -> Result | None:
        return next((result for result in self.results if result.entrant.is_you), None)


@dataclass(frozen=True, slots=True)
class Meeting:
    """One term of a tie-break."""

    stage: int
    rival: SeenEntrant
    value: Fraction


@dataclass(frozen=True, slots=True)
class SeenStanding:
    entrant: SeenEntrant
    place: int
    points: Fraction
    tiebreak: Fraction
    played: int
    separated: Separated
    # Whether they left a round robin so early that their games count for nobody.
    is_struck: bool
    # Each rival's points, which add up to the tie-break, and the results against those who are still level.
    rivals: Sequence[Meeting]
    between: Sequence[Meeting]
