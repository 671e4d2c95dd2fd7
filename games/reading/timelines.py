"""A match that has been folded once, kept so that any step of it is quick to reach.

Everything here holds secrets. `games.reading.replay` filters it for each reader.
"""

import json
import threading
from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar
from uuid import UUID

from games.reading.course import Departure
from games.reading.history import SeenRound
from games.rules import log
from games.rules.base import AnyRules, Table

T = TypeVar("T")

# The state is kept after every so many moves, and a step is folded from the last one before it.
CHECKPOINT_EVERY = 16
# What a match with no moves counts as, so that the number of short matches that are kept is bounded too.
OVERHEAD_MOVES = 50


@dataclass(frozen=True, slots=True)
class FoldedMove:
    number: int
    entry: log.Entry
    before: Any
    after: Any
    events: tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Timeline:
    """It never changes, so threads can share it. A log only grows, so it never goes out of date."""

    rules: AnyRules
    table: Table = field(repr=False)
    checkpoints: tuple[Any, ...] = field(repr=False)
    # As JSON, which takes a fraction of the memory.
    entries: tuple[str, ...] = field(default=(), repr=False)
    # Each round that is over, without its events, and the number of the move that closed it.
    rounds: tuple[tuple[SeenRound, int], ...] = ()
    departures: tuple[Departure, ...] = ()

    @classmethod
    def opening(cls, rules: AnyRules, options: Any, table: Table) -> "Timeline":
        return cls(rules, table, (log.opening(rules, rules.options.load(options), table).state,))

    @property
    def length(self) -> int:
        return len(self.entries)

    def extended(self, new_entries: Iterable[log.Entry]) -> "Timeline":
        rules, state = self.rules, self.state_at(self.length)
        checkpoints, entries, rounds = list(self.checkpoints), list(self.entries), list(self.rounds)
        departures = list(self.departures)
        for entry in new_entries:
            before, state = state, log.apply(rules, state, entry, self.table).state
            entries.append(json.dumps(log.ENTRIES.dump(entry)))
            if len(entries) % CHECKPOINT_EVERY == 0:
                checkpoints.append(state)
            if log.closes_round(rules, before, state):
                rounds.append((SeenRound(rules.round(before), rules.scores(state), ()), len(entries)))
            if isinstance(entry, log.Left):
                departures.append(Departure(rules.round(before), len(entries), entry.kind, entry.seats))
        return replace(
            self,
            checkpoints=tuple(checkpoints),
            entries=tuple(entries),
            rounds=tuple(rounds),
            departures=tuple(departures),
        )

    def state_at(self, step: int) -> Any:
        if step % CHECKPOINT_EVERY == 0:
            return self.checkpoints[step // CHECKPOINT_EVERY]
        [move] = self.moves(step, step)
        return move.after

    def moves(self, first: int, last: int) -> Iterator[FoldedMove]:
        """The moves with these numbers and those between. The first move of a match is number 1."""
        checkpoint = max(0, first - 1) // CHECKPOINT_EVERY
        state = self.checkpoints[checkpoint]
        for number in range(checkpoint * CHECKPOINT_EVERY + 1, last + 1):
            entry = log.ENTRIES.load(json.loads(self.entries[number - 1]))
            step = log.apply(self.rules, state, entry, self.table)
            if number >= first:
                yield FoldedMove(number, entry, state, step.state, step.events)
            state = step.state

    def rounds_until(self, step: int) -> tuple[tuple[SeenRound, int], ...]:
        return self.rounds[: bisect_right(self.rounds, step, key=lambda closed: closed[1])]


class Recent(Generic[T]):
    """A cache of the values used most recently, up to a total number of moves. The newest is always kept."""

    def __init__(self, *, most_moves: int) -> None:
        self._most_moves, self._moves = most_moves, 0
        self._kept: OrderedDict[UUID, tuple[T, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: UUID) -> T | None:
        with self._lock:
            if key not in self._kept:
                return None
            self._kept.move_to_end(key)
            return self._kept[key][0]

    def keep(self, key: UUID, value: T, *, moves: int) -> None:
        with self._lock:
            if key in self._kept:
                self._forget(key)
            self._kept[key] = value, moves + OVERHEAD_MOVES
            self._moves += moves + OVERHEAD_MOVES
            while self._moves > self._most_moves and len(self._kept) > 1:
                self._forget(next(iter(self._kept)))

    def _forget(self, key: UUID) -> None:
        _, moves = self._kept.pop(key)
        self._moves -= moves
