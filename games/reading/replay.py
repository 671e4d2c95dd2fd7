"""Any step of a match, folded from its log and seen through one pair of eyes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any
from uuid import UUID

from accounts.models import User
from games.models import Match, Status, Upload
from games.models.seat import table_of
from games.reading import seen
from games.reading.history import RECENT_MOVES, SeenMove, SeenRound, see_move
from games.reading.seen import SeenMatch, SeenSeat
from games.refusals import NotAllowed, NotFound, NotNow
from games.rules import log
from games.rules.base import EVERYTHING, SPECTATOR, Step, Table, Viewer
from games.rules.record import RECORDS
from games.terms import Terms


@dataclass(frozen=True)
class Replay:
    """Its underscored parts hold secrets, and templates cannot reach them."""

    match: SeenMatch
    _table: Table
    _entries: Sequence[log.Entry]

    @classmethod
    def of_match(cls, match_id: UUID, reader: User | None) -> "Replay":
        shown = seen.read(match_id, reader)
        if shown.view is None:
            raise NotNow("This match has no replay: it has not started, or it was cancelled.")
        match = Match.objects.get(pk=match_id)
        entries = match.moves.filter(number__lte=shown.steps).values_list("entry", flat=True)
        return cls(
            shown, table_of(match, list(match.seats.all())), [log.ENTRIES.load(entry) for entry in entries]
        )

    @classmethod
    def of_upload(cls, upload_id: UUID) -> "Replay":
        if not (upload := Upload.objects.filter(pk=upload_id).first()):
            raise NotFound("That uploaded file is no longer kept.")
        record = RECORDS.load(json.loads(upload.text))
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
                SeenSeat(number, seat.name, is_you=False) for number, seat in enumerate(record.seats)
            ),
            seed_hash=record.seed_hash,
            seed=record.seed,
            created_at=record.started_at,
            ended_at=record.moves[-1].at,
        )
        return cls(match, record.table, [move.entry for move in record.moves])

    @property
    def length(self) -> int:
        return len(self._entries)

    @property
    def first_round(self) -> int:
        """A match that is played on from a position begins after round 1."""
        return self.match.rules.round(self._steps[0].state)

    @property
    def viewers(self) -> list[Viewer]:
        """The eyes that the reader may borrow. While the match runs, those are only their own."""
        if not self.match.ended_at:
            return list(dict.fromkeys([self.match.viewer, SPECTATOR]))
        return [EVERYTHING, *(Viewer(seat.number) for seat in self.match.seats), SPECTATOR]

    @cached_property
    def _steps(self) -> list[Step[Any, Any]]:
        rules = self.match.rules
        return list(log.fold(rules, rules.options.load(self.match.terms.options), self._table, self._entries))

    def at(self, step: int, viewer: Viewer) -> SeenMatch:
        if viewer not in self.viewers:
            raise NotAllowed("While a match runs, its replay shows only what you may see.")
        rules, state = self.match.rules, self._steps[step].state
        result, is_over = rules.result(state), step == self.length and self.match.ended_at
        seats = tuple(
            SeenSeat(
                seat.number,
                seat.name,
                is_you=False,
                user_id=seat.user_id,
                bot=seat.bot,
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
            raise NotNow("You can play on only from a match that is over.")
        return self.match.rules.states.dump(self._steps[min(step, self.length)].state)

    def moves(self, moment: SeenMatch) -> list[SeenMove]:
        rules, steps = self.match.rules, self._steps
        return [
            see_move(
                rules,
                moment.viewer,
                n,
                rules.round(steps[n - 1].state),
                self._entries[n - 1],
                steps[n].events,
            )
            for n in range(max(1, moment.steps - RECENT_MOVES + 1), moment.steps + 1)
        ]

    def rounds(self, step: int) -> list[SeenRound]:
        rules = self.match.rules
        return [
            SeenRound(
                rules.round(before.state),
                rules.scores(after.state),
                rules.view_events(after.events, SPECTATOR),
            )
            for before, after in pairwise(self._steps[: step + 1])
            if log.closes_round(rules, before.state, after.state)
        ]

    def scores(self) -> list[tuple[int, ...]]:
        """At the start, and after each round."""
        return [
            self.match.rules.scores(self._steps[0].state),
            *(past.scores for past in self.rounds(self.length)),
        ]
