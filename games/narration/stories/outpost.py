"""A match of Outpost is a race for the largest army, so it turns when the lead changes hands for good."""

from collections.abc import Iterator
from itertools import pairwise

from core.sentences import Sentence, plural_sentence, sentence
from games.narration.stories.base import Story, TurningPoint
from games.reading.course import Departure, Standing


class OutpostStory(Story):
    def decisive_moment(self) -> TurningPoint:
        standings = self.course.standings
        if len(standings) == 1:
            return self._left_before_any_battle()
        if standings[-1].leaders != self.winners:
            return self._leader_left_at_the_end()
        for after, before in pairwise(reversed(standings)):
            if before.leaders != self.winners:
                return self._led_for_good(before, after)
        return self._led_throughout()

    def swings(self) -> Iterator[TurningPoint]:
        yield from map(self._dropped_out, self.course.departures)
        for before, after in pairwise(self.course.standings):
            if fallen := self._fallen(before, after):
                text = plural_sentence(
                    "In round %(number)s, %(names)s was wiped out.",
                    "In round %(number)s, %(names)s were wiped out.",
                    count=len(fallen),
                    number=after.round,
                    names=self.names(fallen),
                )
                yield TurningPoint(after.round, after.step, text)
            if len(after.leaders) == 1 and after.leaders != before.leaders:
                text = sentence(
                    "In round %(number)s, %(name)s took the lead, %(army)s to %(second)s.",
                    **self._lead(after),
                )
                yield TurningPoint(after.round, after.step, text)

    def left(self, departure: Departure) -> Sentence:
        if departure.kind == "resignation":
            return sentence("Resigned in round %(number)s", number=departure.round)
        return sentence("Forfeited in round %(number)s", number=departure.round)

    def fell(self, in_round: int) -> Sentence:
        return sentence("Wiped out in round %(number)s", number=in_round)

    def still_standing(self, score: int) -> Sentence:
        return plural_sentence("%(count)s soldier", "%(count)s soldiers", count=score)

    def _left_before_any_battle(self) -> TurningPoint:
        last = self.course.departures[-1]
        text = plural_sentence(
            "%(names)s dropped out before a battle was fought.",
            "%(names)s dropped out before a battle was fought.",
            count=len(last.seats),
            names=self.names(last.seats),
        )
        return TurningPoint(last.round, last.step, text)

    def _leader_left_at_the_end(self) -> TurningPoint:
        """The winner did not lead alone after the last battle, so someone who did lead must have left."""
        final = self.course.standings[-1]
        departure, leaver = [
            (departure, seat)
            for departure in self.course.departures
            for seat in departure.seats
            if seat in final.leaders
        ][-1]
        army, winners_army = final.scores[leaver], final.scores[self.winners[0]]
        values = {"name": self.name(leaver), "number": departure.round, "army": army, "second": winners_army}
        if army > winners_army:
            text = sentence(
                "%(name)s dropped out in round %(number)s while ahead of the winner, %(army)s to %(second)s.",
                **values,
            )
        else:
            text = sentence(
                "%(name)s dropped out in round %(number)s while level with the winner at %(army)s.", **values
            )
        return TurningPoint(departure.round, departure.step, text)

    def _led_for_good(self, before: Standing, after: Standing) -> TurningPoint:
        if len(self.winners) > 1:
            text = sentence(
                "After round %(number)s, %(names)s shared the lead, and that is how it ended.",
                number=after.round,
                names=self.names(self.winners),
            )
            return TurningPoint(after.round, after.step, text)
        [winner] = self.winners
        behind = max(before.scores) - before.scores[winner]
        departure = self.course.departure_of(before.leaders[0])
        if behind and departure and departure.round == after.round:
            text = sentence(
                "%(leaver)s dropped out in round %(number)s while in the lead,"
                " and %(name)s took it for good.",
                leaver=self.name(before.leaders[0]),
                **self._lead(after),
            )
            return TurningPoint(departure.round, departure.step, text)
        return TurningPoint(after.round, after.step, self._overtook(after, behind))

    def _overtook(self, after: Standing, behind: int) -> Sentence:
        values, ended_the_match = self._lead(after) | {"behind": behind}, after.step == self.match.steps
        if behind and ended_the_match:
            return sentence(
                "In round %(number)s, the last, %(name)s came from %(behind)s behind to win"
                " %(army)s to %(second)s.",
                **values,
            )
        if behind:
            return sentence(
                "In round %(number)s, %(name)s came from %(behind)s behind to lead"
                " %(army)s to %(second)s, and stayed ahead.",
                **values,
            )
        if ended_the_match:
            return sentence(
                "Round %(number)s decided it: %(name)s pulled ahead and won %(army)s to %(second)s.", **values
            )
        return sentence(
            "In round %(number)s, %(name)s took the lead, %(army)s to %(second)s, and never gave it up.",
            **values,
        )

    def _led_throughout(self) -> TurningPoint:
        """One seat can lead from the start only in a match that is played on from a position."""
        final = self.course.standings[-1]
        if len(self.winners) > 1:
            text = sentence("No round ever separated %(names)s.", names=self.names(self.winners))
        else:
            text = sentence(
                "%(name)s led from the start, and was ahead %(army)s to %(second)s after round %(number)s.",
                **self._lead(final),
            )
        return TurningPoint(final.round, final.step, text)

    def _dropped_out(self, departure: Departure) -> TurningPoint:
        text = plural_sentence(
            "%(names)s dropped out in round %(number)s.",
            "%(names)s dropped out in round %(number)s.",
            count=len(departure.seats),
            names=self.names(departure.seats),
            number=departure.round,
        )
        return TurningPoint(departure.round, departure.step, text)

    def _fallen(self, before: Standing, after: Standing) -> list[int]:
        """The seats that lost their whole army in this round's battles."""
        emptied = [seat for seat, army in enumerate(before.scores) if army and not after.scores[seat]]
        return [seat for seat in emptied if not self.course.departure_of(seat)]

    def _lead(self, standing: Standing) -> dict[str, object]:
        """The values of a sentence about a round that ended with one leader."""
        second, army = sorted(standing.scores)[-2:]
        return {
            "number": standing.round,
            "name": self.name(standing.leaders[0]),
            "army": army,
            "second": second,
        }
