"""Changing a match: lock its row, change it in memory, write what differs, then tell the sockets."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property, partial
from typing import Any
from uuid import UUID

from django.db import Error, models, transaction
from django.utils import timezone

from accounts.models import User
from core import live, rows
from core.live import Hint
from core.refusals import NotAllowed, Refusal
from games.models import ChatMessage, Match, Seat, Status, sql
from games.models.seat import table_of
from games.reading import seen, soundness
from games.refusals import Damaged, no_such_match
from games.rules.base import Table
from games.services import audit, storage
from games.services.announcements import (
    Announcement,
    Kind,
    announced,
    ended,
    series_ended,
    started,
    started_together,
)


class Locked:
    """A match whose row this transaction holds, with its seats in order."""

    def __init__(self, match: Match, seats: list[Seat]) -> None:
        self.match = match
        self.seats = seats
        # Read after the lock is won, so that time never runs backwards within a match.
        self.now = timezone.now()
        self.has_ended_its_series = False
        self._is_changed = False
        self._writes: list[rows.Statement] = []
        self._announcements: list[Announcement] = []
        # A match that is due before any of its deadlines waits for the sweep to work them out afresh.
        first = self._first_deadline()
        self.has_stale_deadlines = bool(first and match.due_at and match.due_at < first)
        # Each row with a copy of its values as they are stored, to find what has to be written.
        self._stored = [(row, vars(row).copy()) for row in (match, *self.seats)]
        _, self._stored_match = self._stored[0]
        # Damage is looked for before anything changes. It is raised only when the state is used,
        # so that a damaged match can still be voided.
        self._state: Any = None
        self._damage: Damaged | None = None
        try:
            self._state = soundness.sound_state(match, seats)
        except Damaged as damage:
            self._damage = damage

    @property
    def state(self) -> Any:
        self.require_sound()
        return self._state

    @state.setter
    def state(self, state: Any) -> None:
        self._state = state

    @property
    def is_damaged(self) -> bool:
        return self._damage is not None

    @property
    def has_changes(self) -> bool:
        """Whether a row has been added, or a change marked, since the lock was taken."""
        return self._is_changed or bool(self._writes)

    def require_sound(self) -> None:
        if self._damage:
            raise self._damage

    @cached_property
    def table(self) -> Table:
        return table_of(self.match, self.seats)

    def find_seat(self, user: User) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user.pk), None)

    def seat_of(self, user: User) -> Seat:
        if seat := self.find_seat(user):
            if self.match.status != Status.OPEN:  # A player can still leave a damaged room.
                self.require_sound()
            return seat
        raise NotAllowed("You are not playing in this match.", code="not_playing")

    def add_seat(self, **fields: Any) -> None:
        joined = max((seat.joined + 1 for seat in self.seats), default=0)
        seat = Seat.objects.create(match=self.match, joined=joined, ready_at=self.now, **fields)
        self.seats.append(seat)
        self._stored.append((seat, vars(seat).copy()))
        self.changed()

    def remove_seat(self, seat: Seat) -> None:
        self.seats.remove(seat)
        seat.delete()
        self.changed()

    def changed(self) -> None:
        """Mark a change that others may see. A draft is never marked, because even its timing is private."""
        self._is_changed = True

    def announce(
        self, kind: Kind, user_id: int | None, *, message: ChatMessage | None = None, subject: str = ""
    ) -> None:
        if user_id:
            self._announcements.append(Announcement(kind, user_id, self.match.round, message, subject))

    def add(self, row: models.Model) -> None:
        """Add a new row, which is written when the match is saved."""
        self._writes.append(rows.insert(row))

    def write(self, statement: rows.Statement) -> None:
        """Run a statement when the match is saved."""
        self._writes.append(statement)

    def save(self) -> None:
        save_all([self])

    def _first_deadline(self) -> datetime | None:
        return min((seat.deadline_at for seat in self.seats if seat.deadline_at), default=None)

    def _statements(self) -> list[rows.Statement]:
        """Bring the match's due time and version up to date, and give what stores every change."""
        match = self.match
        if match.next_game_at:
            match.due_at = match.next_game_at
        elif match.status != Status.OPEN:
            first = self._first_deadline()
            match.due_at = min(first, self.now) if first and self.has_stale_deadlines else first
        elif self._is_changed:
            match.due_at = self.now + match.room_life
        if self._is_changed:
            match.version += 1
        for row, stored in self._stored:
            is_deleted = row.pk is None
            if row._state.adding:  # `starter.start_many` stores its rows only once they have started.
                self._writes.append(rows.insert(row))
                row._state.adding = False
            elif not is_deleted and (fields := rows.changed_fields(row, stored)):
                self._writes.append(rows.update(row, fields))
        return self._writes

    def _send_signals(self) -> None:
        if self.match.status != self._stored_match["status"]:
            self._announce_new_status()
        if self.has_ended_its_series:
            score = self.match.score
            series_ended.send(Match, match=self.match, places=score.places if score else None)
        if self._announcements:
            announced.send(Match, match=self.match, announcements=self._announcements)

    def _has_just_started(self) -> bool:
        return bool(self.match.started_at) and not self._stored_match["started_at"]

    def _announce_new_status(self) -> None:
        if self._has_just_started():
            started.send(Match, match=self.match)
        if self.match.status in (Status.FINISHED, Status.ABANDONED):
            ended.send(Match, match=self.match)

    def _hints(self) -> Iterator[Hint]:
        match, user_ids = self.match, {announcement.user_id for announcement in self._announcements}
        if self._is_changed:
            see = partial(seen.see, match, self.seats)
            if match.status == Status.RUNNING and not self.is_damaged:  # It was checked when it was locked.
                see = partial(seen.see_in_state, match, self.seats, self._state)
            yield Hint(live.match_group(match.id), "match", match.version, see)
            user_ids.update(self._players_whose_lists_changed())
            if match.is_games_night and match.host_id:
                user_ids.add(match.host_id)
            if self._stored_match["status"] == Status.OPEN:
                yield Hint(live.ROOMS, "rooms")
        yield from (Hint(live.user_group(user_id), "mine") for user_id in user_ids)

    def _players_whose_lists_changed(self) -> list[int]:
        """A player's lists and counters show a match's round and their own seat, but not who has moved."""
        _, *seats = self._stored
        is_move_within_a_round = (
            self.match.status == self._stored_match["status"]
            and self.match.round == self._stored_match["round"]
            and self.match.steps > self._stored_match["steps"]
            and all(vars(seat)["is_out"] == stored["is_out"] for seat, stored in seats)
        )
        if is_move_within_a_round:
            seats = [(seat, stored) for seat, stored in seats if vars(seat) != stored]
        return [stored["user_id"] for _, stored in seats if stored["user_id"]]


def save_all(matches: Sequence[Locked]) -> None:
    """Write every change, let the apps above add their rows, and tell the sockets after the commit."""
    rows.write([statement for locked in matches for statement in locked._statements()])
    live.publish(*(hint for locked in matches for hint in locked._hints()))
    with rows.gathering():
        if tables := [(locked.match, locked.seats) for locked in matches if locked._has_just_started()]:
            started_together.send(Match, tables=tables)
        for locked in matches:
            locked._send_signals()


@contextmanager
def lock(match_id: UUID) -> Iterator[Locked]:
    with _finding_the_cause(match_id), transaction.atomic():
        if not (found := sql.lock_with_seats([match_id])):
            raise no_such_match()
        locked = Locked(*found[0])
        yield locked
        locked.save()


@contextmanager
def _finding_the_cause(match_id: UUID) -> Iterator[None]:
    """After an unexpected failure, ask whether the database or the match is at fault."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        if isinstance(error, Error) and storage.is_to_blame(error):
            raise
        if found := audit.inspect(match_id):
            raise Damaged(found[0]) from error
        raise


def lock_all(for_update: Iterable[Match]) -> list[Locked]:
    """For a query that locks matches. Their seats are read after the locks are won, so they are current."""
    return [Locked(match, seats) for match, seats in sql.with_seats(list(for_update))]
