"""Consistent replay files of any length, made with the rules alone."""

import json

from games.rules import log, rules_for
from games.rules.base import Table
from games.rules.dice import Dice, hash_seed

AT = "2026-12-01T12:00:00Z"


def endless_match(size, seats=2):
    """Outpost with no round limit, in which nobody sends a soldier, as a file of just under `size` bytes."""
    rules, dice, options = rules_for("outpost"), Dice("seed", ("",) * seats), {"round_limit": None}
    table = Table(seats, dice)
    opening = step = log.opening(rules, rules.options.load(options), table)
    moves, written = [], 4000

    def play(entry):
        nonlocal step, written
        step = log.apply(rules, step.state, entry, table)
        moves.append({"at": AT, "entry": log.ENTRIES.dump(entry), "events": rules.events.dump(step.events)})
        written += len(compact(moves[-1])) + 1

    while written < size:
        nobody = [{"type": "allocate", "soldiers": [0] * len(step.state.regions)}]
        play(log.Decided("move", rules.waiting(step.state)[0], nobody))
    play(log.Left("forfeit", tuple(range(1, seats))))
    result = rules.result(step.state)
    return {
        "format": 1,
        "game": "outpost",
        "rules_version": 1,
        "options": options,
        "turn_seconds": 60,
        "started_at": AT,
        "seed": dice.seed,
        "seed_hash": hash_seed(dice.seed),
        "seats": [{"name": f"p{at}", "bot": False, "joined": at, "salt": ""} for at in dice.seating()],
        "opening": rules.events.dump(opening.events),
        "moves": moves,
        "result": {"places": list(result.places), "reason": result.reason},
    }


def compact(value):
    return json.dumps(value, separators=(",", ":")).encode()
