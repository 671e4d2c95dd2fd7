"""A finished match as one JSON file, and the proof that such a file is consistent.

docs/replays.md specifies the format.
"""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Final, Literal

from pydantic import AwareDatetime, Field, StrictBool, StrictInt, with_config

from core.json_text import parse_json, quote, quoted
from core.refusals import Illegal
from core.sentences import Sentence, plural_sentence, sentence
from games.rules import log, rules_for
from games.rules.base import AnyRules, Result, Table
from games.rules.codec import EXACT, Codec
from games.rules.dice import Dice, hash_seed

FORMAT: Final = 1
# Format 2 adds `seating`. Only a match that needs it is written so, since older readers refuse it.
FIXED_SEATING_FORMAT: Final = 2
MAX_BYTES = 5_000_000
# The format has about 60. Each new key stays in memory while the file is parsed.
MAX_DIFFERENT_KEYS = 1_000

Printable = Field(pattern=r"^[^\x00-\x1f\x7f]*$", max_length=64)


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class RecordedSeat:
    name: Annotated[str, Printable]
    bot: StrictBool
    # The place in the order of joining, from 0.
    joined: StrictInt
    # Empty for a seat that gave none.
    salt: Annotated[str, Printable]


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class RecordedMove:
    at: AwareDatetime
    entry: log.Entry
    events: list[Any]


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class RecordedResult:
    places: tuple[StrictInt, ...]
    reason: str


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Record:
    format: Literal[1, 2]
    game: str
    rules_version: StrictInt
    options: dict[str, Any]
    turn_seconds: Annotated[StrictInt, Field(ge=1, le=10**9)]
    started_at: AwareDatetime
    seed: Annotated[str, Printable]
    seed_hash: str
    seats: tuple[RecordedSeat, ...]
    opening: list[Any]
    moves: tuple[RecordedMove, ...]
    result: RecordedResult | None
    origin: dict[str, Any] | None = None
    # For each seat, its player's place in the order of joining, if that was fixed and not drawn.
    seating: Annotated[tuple[StrictInt, ...] | None, Field(exclude_if=lambda seating: seating is None)] = None

    @property
    def rules(self) -> AnyRules:
        return rules_for(self.game, self.rules_version)

    @property
    def table(self) -> Table:
        salts = tuple(seat.salt for seat in sorted(self.seats, key=lambda seat: seat.joined))
        bots = frozenset(number for number, seat in enumerate(self.seats) if seat.bot)
        return Table(len(self.seats), Dice(self.seed, salts), bots, self.origin)


RECORDS: Codec[Record] = Codec(Record, "")
_CANONICAL = json.JSONEncoder(sort_keys=True, check_circular=False)


def read(data: bytes) -> Record:
    """Parse a file however it was re-saved, and verify it. `Illegal` names the first thing that is wrong."""
    if len(data) > MAX_BYTES:
        raise Illegal(
            "The file is over %(size)s MB, which is more than any match takes.",
            code="too_large",
            size=MAX_BYTES // 10**6,
        )
    if not data.strip():
        raise Illegal("The file is empty.", code="not_a_replay")
    parsed = parse_json(data, object_pairs_hook=partial(_make_object, keys_so_far=set()))
    if not isinstance(parsed, dict) or "format" not in parsed:
        raise Illegal("This is not an exported match: it has no format number.", code="not_a_replay")
    if not any(_same(parsed["format"], known) for known in (FORMAT, FIXED_SEATING_FORMAT)):
        raise Illegal(
            "The file has format %(format)s, and this version reads formats 1 and 2.",
            code="unknown_format",
            format=quoted(parsed["format"]),
        )
    if parsed["format"] == FORMAT and "seating" in parsed:
        raise Illegal("seating: a file of format 1 has no such field.", code="wrong_seating")
    record = RECORDS.load(parsed)
    verify(record)
    return record


def verify(record: Record) -> None:
    rules = record.rules
    if hash_seed(record.seed) != record.seed_hash:
        raise Illegal("seed: it does not have the hash given in seed_hash.", code="inconsistent_replay")
    if len(record.seats) not in rules.seat_counts:
        raise Illegal(
            "seats: %(game)s cannot be played by %(seats)s.",
            code="inconsistent_replay",
            game=rules.name,
            seats=len(record.seats),
        )
    _verify_seating(record)

    table = record.table
    step = log.opening(rules, rules.options.load(record.options), table)
    _expect("opening", record.opening, rules.events.dump(step.events))
    is_abandoned = False
    for at, move in enumerate(record.moves):
        try:
            if is_abandoned:
                raise Illegal("The match was already abandoned.", code="game_over")
            step = log.apply(rules, step.state, move.entry, table)
        except Illegal as error:
            path = f"moves[{at}]"
            raise Illegal(
                "%(path)s: %(refusal)s",
                code="inconsistent_replay",
                path=path,
                refusal=error.sentence,
            ) from None
        _expect(f"moves[{at}].events", move.events, rules.events.dump(step.events))
        is_abandoned = isinstance(move.entry, log.Abandoned)

    result = rules.result(step.state)
    if not (result or is_abandoned):
        raise Illegal(
            plural_sentence(
                "moves: the match is not over after its %(count)s move.",
                "moves: the match is not over after the last of the %(count)s moves.",
                count=len(record.moves),
            ),
            code="inconsistent_replay",
        )
    _expect("result", _plain(record.result), _plain(result))


def _verify_seating(record: Record) -> None:
    found = [seat.joined for seat in record.seats]
    if record.format == FORMAT:
        if record.origin is None and found != record.table.dice.seating():
            raise Illegal(
                "seats: this is not the order that the seed and the salts give.", code="wrong_seating"
            )
    elif record.seating is None or sorted(record.seating) != list(range(len(found))):
        raise Illegal("seating: a file of format 2 must list each player once here.", code="wrong_seating")
    elif found != list(record.seating):
        raise Illegal("seats: this is not the order that the fixed seating gives.", code="wrong_seating")


def _plain(result: Result | RecordedResult | None) -> Any:
    return result and {"places": list(result.places), "reason": result.reason}


def _expect(where: str, found: Any, expected: Any) -> None:
    # Comparing the texts is much quicker than the search for where they differ. It also tells true from 1.
    if found == expected and _CANONICAL.encode(found) == _CANONICAL.encode(expected):
        return
    for difference in _differences(where, found, expected):
        raise Illegal(difference, code="inconsistent_replay")


def _differences(path: str, found: Any, expected: Any) -> Iterator[Sentence]:
    if isinstance(found, dict) and isinstance(expected, dict):
        for key in {**expected, **found}:
            if key not in expected:
                yield sentence(
                    "%(path)s: the file has the field %(key)s, but replaying the match gives none.",
                    path=path,
                    key=quote(key),
                )
            elif key not in found:
                yield sentence(
                    "%(path)s: the file has a gap, but replaying the match gives the field %(key)s.",
                    path=path,
                    key=quote(key),
                )
            else:
                yield from _differences(f"{path}.{key}", found[key], expected[key])
    elif isinstance(found, list) and isinstance(expected, list):
        for at, pair in enumerate(zip(found, expected, strict=False)):
            yield from _differences(f"{path}[{at}]", *pair)
        if len(found) != len(expected):
            yield plural_sentence(
                "%(path)s: the file has %(count)s item, but replaying the match gives %(expected)s.",
                "%(path)s: the file has %(count)s items, but replaying the match gives %(expected)s.",
                count=len(found),
                path=path,
                expected=len(expected),
            )
    elif not _same(found, expected):
        yield sentence(
            "%(path)s: the file has %(found)s, but replaying the match gives %(expected)s.",
            path=path,
            found=quoted(found),
            expected=quoted(expected),
        )


def _same(found: Any, expected: Any) -> bool:
    """Python alone would take true for 1."""
    return type(found) is type(expected) and found == expected


def _make_object(pairs: list[tuple[str, Any]], *, keys_so_far: set[str]) -> dict[str, Any]:
    # Programs differ in which of two values they show, so a file with a repeated key proves nothing.
    if len(fields := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Illegal("The key %(key)s appears twice in one object.", code="invalid_json", key=quote(key))
    keys_so_far.update(fields)
    if len(keys_so_far) > MAX_DIFFERENT_KEYS:
        raise Illegal(
            "This is not an exported match: it has over %(most)s different keys.",
            code="not_a_replay",
            most=MAX_DIFFERENT_KEYS,
        )
    return fields


def write(record: Record) -> str:
    return json.dumps(RECORDS.dump(record), separators=(",", ":")) + "\n"
