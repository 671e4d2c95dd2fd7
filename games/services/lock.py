"""Changing a match: lock its row, change it in memory, write what differs, then tell the sockets."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db import models, transaction
from django.utils import timezone

from accounts.models import User
from games import live
from games.announcements import Announcement, Kind, announced
from games.models import ChatMessage, Match, Seat, Status
from games.models.seat import table_of
from games.refusals import NotAllowed, NotFound
from games.rules.base import Table


class Locked:
    """A match whose row this transaction holds, with its seats in order."""

    def __init__(self, match: Match, seats: list[Seat]) -> None:
        self.match = match
        self.seats = seats
        # Read after the lock is won, so that time never runs backwards within a match.
        self.now = timezone.now()
        self._is_changed = False
        self._announcements: list[Announcement] = []
        self._was_open = match.status == Status.OPEN
        self._stored = [(row, _values(row)) for row in (match, *self.seats)]

    @cached_property
    def state(self) -> Any:
        return self.match.rules.states.load(self.match.state)

    @cached_property
    def table(self) -> Table:
        return table_of(self.match, self.seats)

    def find_seat(self, user: User) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user.pk), None)

    def seat_of(self, user: User) -> Seat:
        if seat := self.find_seat(user):
            return seat
        raise NotAllowed("You are not playing in this match.")

    def add_seat(self, **fields: Any) -> None:
        joined = max((seat.joined + 1 for seat in self.seats), default=0)
        seat = Seat.objects.create(match=self.match, joined=joined, ready_at=self.now, **fields)
        self.seats.append(seat)
        self._stored.append((seat, _values(seat)))
        self.changed()

    def remove_seat(self, seat: Seat) -> None:
        self.seats.remove(seat)
        seat.delete()
        self.changed()

    def changed(self) -> None:
        """Mark a change that others may see. Saving a draft is none: even its timing is private."""
        self._is_changed = True

    def announce(self, kind: Kind, user_id: int | None, *, message: ChatMessage | None = None) -> None:
        if user_id:
            self._announcements.append(Announcement(kind, user_id, self.match.round, message))

    def save(self) -> None:
        match = self.match
        if match.status != Status.OPEN:
            match.due_at = min((seat.deadline_at for seat in self.seats if seat.deadline_at), default=None)
        elif self._is_changed:
            match.due_at = self.now + match.room_life
        if self._is_changed:
            match.version += 1
            self._publish()
        for row, stored in self._stored:
            fields = [name for name, value in _values(row).items() if value != stored[name]]
            if fields and row.pk is not None:
                row.save(update_fields=fields)
        if self._announcements:
            announced.send(Match, match=match, announcements=self._announcements)

    def _publish(self) -> None:
        live.publish(live.match_group(self.match.id), "match.changed", version=self.match.version)
        for user_id in filter(None, (stored.get("user_id") for _, stored in self._stored)):
            live.hint(user_id)
        if self._was_open:
            live.publish(live.ROOMS, "hint", topic="rooms")


@contextmanager
def lock(match_id: UUID) -> Iterator[Locked]:
    with transaction.atomic():
        # With `no_key`, others can still add rows that refer to the match, such as reminders.
        found = lock_all(Match.objects.select_for_update(no_key=True).filter(pk=match_id))
        if not found:
            raise NotFound("There is no such match.")
        yield found[0]
        found[0].save()


def lock_all(for_update: Iterable[Match]) -> list[Locked]:
    """The seats are read after the locks are won, by a statement of their own, so that they are current."""
    matches = {match.pk: match for match in for_update}
    seats: dict[UUID, list[Seat]] = {match_id: [] for match_id in matches}
    for seat in Seat.objects.filter(match__in=list(matches)).select_related("user"):
        seat.match = matches[seat.match_id]
        seats[seat.match_id].append(seat)
    return [Locked(match, seats[match_id]) for match_id, match in matches.items()]


def _values(row: models.Model) -> dict[str, Any]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
