"""What a game must be able to say of a whole match, from its scores alone."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from core.listing import listed
from core.sentences import Sentence
from core.translation import translate
from games.reading.course import Course, Departure
from games.reading.values import SeenMatch

# More marks than this would run together on a phone's slider.
MOST_TURNING_POINTS = 12


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """`step` is the replay's step that shows it."""

    round: int
    step: int
    sentence: Sentence

    @property
    def text(self) -> str:
        return translate(self.sentence)


class Story(ABC):
    """Its sentences name every player, the reader too, so that they stay true when they are passed on."""

    def __init__(self, match: SeenMatch, course: Course) -> None:
        self.match, self.course = match, course
        self.winners = [seat.number for seat in match.winners]

    @cached_property
    def turning_point(self) -> TurningPoint | None:
        """The moment that decided the match. A match with no result has none."""
        return self.decisive_moment() if self.winners else None

    @cached_property
    def turning_points(self) -> list[TurningPoint]:
        """In order, and one to a step: the decisive moment, and the latest of the others."""
        decisive = self.turning_point
        others = {point.step: point for point in self.swings() if not decisive or point.step != decisive.step}
        points = [others[step] for step in sorted(others)[1 - MOST_TURNING_POINTS :]]
        if decisive:
            points.append(decisive)
        return sorted(points, key=lambda point: point.step)

    def finish_of(self, seat: int) -> str:
        """How a seat finished, in a few words to go under its name."""
        if departure := self.course.departure_of(seat):
            return translate(self.left(departure))
        if score := self.course.standings[-1].scores[seat]:
            return translate(self.still_standing(score))
        fall = next(standing for standing in self.course.standings if not standing.scores[seat])
        # A match that is played on from a position can begin with a seat that is already out.
        return translate(self.fell(fall.round)) if fall.step else ""

    def name(self, seat: int) -> str | Sentence:
        return self.match.seats[seat].called

    def names(self, seats: Iterable[int]) -> Sentence | str:
        return listed(map(self.name, seats))

    @abstractmethod
    def decisive_moment(self) -> TurningPoint:
        """This is asked only of a match that has a result."""

    @abstractmethod
    def swings(self) -> Iterable[TurningPoint]:
        """Every moment worth a mark in the replay. Of two at one step, the later is kept."""

    @abstractmethod
    def left(self, departure: Departure) -> Sentence: ...

    @abstractmethod
    def fell(self, in_round: int) -> Sentence: ...

    @abstractmethod
    def still_standing(self, score: int) -> Sentence: ...
