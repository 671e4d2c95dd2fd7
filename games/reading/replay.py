"""Any step of a match, folded from a nearby step and filtered for one viewer."""

import json
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from accounts.models import User
from core import limits
from core.refusals import NotAllowed, NotFound, NotNow
from games.models import Match, Move, Status, Upload
from games.models.seat import table_of
from games.reading import seen, soundness, timelines
from games.reading.course import Course, Standing
from games.reading.history import RECENT_MOVES, SeenMove, SeenRound, see_move
from games.reading.timelines import Timeline
from games.reading.values import SeenMatch, SeenSeat
from games.refusals import Damaged
from games.rules import log
from games.rules.base import EVERYTHING, SPECTATOR, Viewer
from games.rules.record import RECORDS, Record
from games.terms import Terms


@dataclass(frozen=True)
class Replay:
    """Its underscored parts hold secrets, and templates cannot reach them."""

    match: SeenMatch
    length: int
    _timeline: Timeline

    @classmethod
    def of_match(cls, match_id: UUID, reader: User | None, *, asker: object = None) -> "Replay":
        """`asker` is the account or address that is charged if many moves have to be folded."""
        shown = seen.read(match_id, reader)
        if shown.view is None:
            raise NotNow(
                "This match has no replay: it has not started, or it was cancelled.", code="no_replay"
            )
        timeline = _MATCHES.get(match_id) or _new_timeline(match_id)
        if timeline.length < shown.steps:
            limits.spend_on_reading(asker, moves=shown.steps - timeline.length)
            new = Move.objects.filter(match=match_id, number__range=(timeline.length + 1, shown.steps))
            with soundness.loading("log"):
                timeline = timeline.extended(map(log.ENTRIES.load, new.values_list("entry", flat=True)))
            if timeline.length < shown.steps:
                raise Damaged("its log is incomplete")
            _MATCHES.keep(match_id, timeline, moves=timeline.length)
        return cls(shown, shown.steps, timeline)

    @classmethod
    def of_upload(cls, upload_id: UUID, *, asker: object = None) -> "Replay":
        uploads = Upload.objects.filter(pk=upload_id)
        if (replay := _UPLOADS.get(upload_id)) and uploads.exists():
            return replay
        if not (text := uploads.values_list("text", flat=True).first()):
            raise NotFound("That uploaded file is no longer kept.", code="no_such_upload")
        limits.spend_on_reading(asker, moves=text.count('"entry":'))
        replay = cls._of_record(RECORDS.load(json.loads(text)))
        _UPLOADS.keep(upload_id, replay, moves=replay.length)
        return replay

    @classmethod
    def _of_record(cls, record: Record) -> "Replay":
        options = record.rules.options.dump(record.rules.options.load(record.options))
        match = SeenMatch(
            id=UUID(int=0),
            code="",
            rules=record.rules,
            terms=Terms(
                game=record.game, seats=len(record.seats), turn_seconds=record.turn_seconds, options=options
            ),
            status=Status.FINISHED if record.result else Status.ABANDONED,
            seats=tuple(
                SeenSeat(number, seat.name, is_you=False, salt=seat.salt)
                for number, seat in enumerate(record.seats)
            ),
            seed_hash=record.seed_hash,
            seed=record.seed,
            created_at=record.started_at,
            ended_at=record.moves[-1].at,
        )
        opening = Timeline.opening(record.rules, options, record.table)
        return cls(match, len(record.moves), opening.extended(move.entry for move in record.moves))

    @property
    def viewers(self) -> list[Viewer]:
        """Whose views the reader may choose. While the match runs, only their own and a spectator's."""
        if not self.match.ended_at:
            return list(dict.fromkeys([self.match.viewer, SPECTATOR]))
        return [EVERYTHING, *(Viewer(seat.number) for seat in self.match.seats), SPECTATOR]

    def at(self, step: int, viewer: Viewer) -> SeenMatch:
        if viewer not in self.viewers:
            raise _hidden()
        rules, state = self.match.rules, self._timeline.state_at(step)
        result, is_over = rules.result(state), step == self.length and self.match.ended_at
        seats = tuple(
            SeenSeat(
                seat.number,
                seat.called,
                is_you=False,
                salt=seat.salt,
                user_id=seat.user_id,
                bot=seat.bot,
                kind=seat.kind,
                is_waited_for=not is_over and seat.number in rules.waiting(state),
                is_out=seat.number not in rules.still_in(state),
                place=result.places[seat.number] if result else None,
            )
            for seat in self.match.seats
        )
        return replace(
            self.match,
            status=self.match.status if is_over else Status.RUNNING,
            ended_at=self.match.ended_at if is_over else None,
            round=rules.round(state),
            steps=step,
            seats=seats,
            viewer=viewer,
            view=rules.view(state, viewer),
            decision=None,
            result=result,
        )

    def position(self, step: int) -> Any:
        """The whole state as JSON, to play on from."""
        if not self.match.ended_at:
            raise NotNow("You can play on only from a match that is over.", code="match_not_over")
        return self.match.rules.states.dump(self._timeline.state_at(min(step, self.length)))

    def actions_after(self, step: int) -> tuple[Any, ...]:
        """The decision that was made at this step. While a match runs, that may be secret."""
        if not self.match.ended_at:
            raise _hidden()
        [move] = self._timeline.moves(step + 1, step + 1)
        return (
            self.match.rules.actions.load(move.entry.actions) if isinstance(move.entry, log.Decided) else ()
        )

    def moves(self, moment: SeenMatch) -> list[SeenMove]:
        rules = self.match.rules
        return [
            see_move(rules, moment.viewer, move.number, rules.round(move.before), move.entry, move.events)
            for move in self._timeline.moves(moment.steps - RECENT_MOVES + 1, moment.steps)
        ]

    def rounds(self, step: int) -> list[SeenRound]:
        """Only the last two come with their events, as on the board of a match."""
        rounds = self._timeline.rounds_until(step)
        recent = [
            replace(past, events=self.match.rules.view_events(move.events, SPECTATOR))
            for past, closed_at in rounds[-2:]
            for move in self._timeline.moves(closed_at, closed_at)
        ]
        return [*(past for past, _ in rounds[:-2]), *recent]

    @property
    def round_ends(self) -> list[int]:
        """The steps to stop at when going by rounds: the start, the end of each round, and the last step."""
        return sorted({0, *(step for _, step in self._timeline.rounds_until(self.length)), self.length})

    def course(self) -> Course:
        timeline = self._timeline
        closed = (
            Standing(past.number, step, past.scores) for past, step in timeline.rounds_until(self.length)
        )
        # Another reader may already have made the timeline longer than this replay.
        departures = (departure for departure in timeline.departures if departure.step <= self.length)
        return Course.of(self.at(self.length, SPECTATOR), timeline.state_at(0), closed, departures)


# These are in the memory of this process only. They hold no view: each request filters for its own reader.
_MATCHES: timelines.Recent[Timeline] = timelines.Recent(most_moves=60_000)
_UPLOADS: timelines.Recent[Replay] = timelines.Recent(most_moves=40_000)


def _new_timeline(match_id: UUID) -> Timeline:
    match = Match.objects.get(pk=match_id)
    return Timeline.opening(match.rules, match.options, table_of(match, list(match.seats.all())))


def _hidden() -> NotAllowed:
    return NotAllowed("While a match runs, its replay shows only what you may see.", code="view_hidden")
