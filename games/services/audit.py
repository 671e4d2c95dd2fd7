"""Checking that a stored match is what its log folds to."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from django.db.models import Model

from games.models import Match
from games.models.seat import table_of
from games.rules import log
from games.rules.errors import Illegal
from games.services import derived


def differences(match: Match) -> list[str]:
    """Empty for a sound match."""
    try:
        return list(_compare(match)) if match.started_at else []
    except Illegal as error:
        return [f"its log cannot be folded: {error}"]


def _compare(match: Match) -> Iterator[str]:
    rules, seats = match.rules, list(match.seats.all())
    moves = list(match.moves.all())
    entries = [log.ENTRIES.load(move.entry) for move in moves]
    steps = list(log.fold(rules, rules.options.load(match.options), table_of(match, seats), entries))
    state = steps[-1].state
    result = rules.result(state)
    rounds = [derived.closed_round(match, a.state, b, n) for n, (a, b) in enumerate(pairwise(steps), 1)]
    expected: dict[str, tuple[Any, Any]] = {
        "move numbers": ([move.number for move in moves], list(range(1, match.steps + 1))),
        "events": ([move.events for move in moves], [rules.events.dump(step.events) for step in steps[1:]]),
        "state": (match.state, rules.states.dump(state)),
        "places": ([seat.place for seat in seats], list(result.places) if result else [None] * len(seats)),
        "rounds": (_rows(match.rounds.all()), _rows(filter(None, rounds))),
        "cards": (_rows(match.cards.all()), _rows(derived.moved_cards(match, None, state))),
    }
    for name, (stored, folded) in expected.items():
        if stored != folded:
            yield f"the log does not fold to its stored {name}"


def _rows(rows: Any) -> list[dict[str, Any]]:
    def values(row: Model) -> dict[str, Any]:
        return {f.attname: getattr(row, f.attname) for f in row._meta.concrete_fields if not f.primary_key}

    return sorted(map(values, rows), key=lambda row: (row.get("number"), row.get("card")))
