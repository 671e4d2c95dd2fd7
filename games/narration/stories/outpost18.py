"""A duel is a siege. Having more defences says little of who will win, so it turns when they are broken."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from core.sentences import Sentence, sentence
from games.narration.stories.base import Story, TurningPoint
from games.reading.course import Departure


@dataclass(frozen=True, slots=True)
class Breach:
    """A turn that lowered the damage that the victim's station can take. Only the rival's turn can."""

    turn: int
    # The turn's first move has its attacks. A discard may follow as a move of its own.
    step: int
    victim: int
    before: int
    after: int

    @property
    def depth(self) -> int:
        return self.before - self.after


class Outpost18Story(Story):
    def decisive_moment(self) -> TurningPoint:
        breaches = list(self._breaches())
        if self.match.is_draw:
            return self._drawn(breaches)
        suffered = [breach for breach in breaches if breach.victim not in self.winners]
        if lasting := [breach for breach in suffered if breach.after and self._was_never_mended(breach)]:
            deepest = _deepest(lasting)
            text = sentence(
                "In turn %(number)s, %(name)s cut the defences of %(rival)s from %(before)s to %(after)s,"
                " and they never fully recovered.",
                **self._values(deepest),
            )
            return TurningPoint(deepest.turn, deepest.step, text)
        if self.course.departures:
            return self._dropped_out(self.course.departures[-1])
        return self._breached(suffered[-1])

    def swings(self) -> Iterator[TurningPoint]:
        yield from map(self._breached, self._breaches())
        yield from map(self._dropped_out, self.course.departures)

    def left(self, departure: Departure) -> Sentence:
        if departure.kind == "resignation":
            return sentence("Resigned in turn %(number)s", number=departure.round)
        return sentence("Forfeited in turn %(number)s", number=departure.round)

    def fell(self, in_round: int) -> Sentence:
        return sentence("Core destroyed in turn %(number)s", number=in_round)

    def still_standing(self, score: int) -> Sentence:
        return sentence("Core still standing")

    def _breaches(self) -> Iterator[Breach]:
        for before, after in pairwise(self.course.standings):
            for seat, (was, now) in enumerate(zip(before.scores, after.scores, strict=True)):
                if now < was:
                    yield Breach(after.round, before.step + 1, seat, was, now)

    def _was_never_mended(self, breach: Breach) -> bool:
        later = [standing for standing in self.course.standings if standing.round > breach.turn]
        return all(standing.scores[breach.victim] < breach.before for standing in later)

    def _breached(self, breach: Breach) -> TurningPoint:
        if breach.after:
            text = sentence(
                "In turn %(number)s, %(name)s cut the defences of %(rival)s from %(before)s to %(after)s.",
                **self._values(breach),
            )
        else:
            text = sentence(
                "In turn %(number)s, %(name)s broke through defences of %(before)s at one go,"
                " and destroyed the core.",
                **self._values(breach),
            )
        return TurningPoint(breach.turn, breach.step, text)

    def _drawn(self, breaches: list[Breach]) -> TurningPoint:
        if breaches:
            return self._breached(_deepest(breaches))
        final = self.course.standings[-1]
        return TurningPoint(final.round, final.step, sentence("Neither station ever lost a defender."))

    def _dropped_out(self, departure: Departure) -> TurningPoint:
        text = sentence(
            "%(name)s dropped out in turn %(number)s, with both cores still standing.",
            name=self.name(departure.seats[0]),
            number=departure.round,
        )
        return TurningPoint(departure.round, departure.step, text)

    def _values(self, breach: Breach) -> dict[str, object]:
        return {
            "number": breach.turn,
            "name": self.name(1 - breach.victim),
            "rival": self.name(breach.victim),
            "before": breach.before,
            "after": breach.after,
        }


def _deepest(breaches: list[Breach]) -> Breach:
    """Of equals, this is the latest."""
    return max(breaches, key=lambda breach: (breach.depth, breach.turn))
