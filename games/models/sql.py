"""All the hand-written SQL of `games`. It runs for every move, where the ORM would take most of the time."""

from collections.abc import Collection, Iterable
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import prefetch_related_objects

from accounts.models import User
from core import rows
from games.models.match import Match
from games.models.seat import Seat
from games.rules.base import CardPlace

MatchWithSeats = tuple[Match, list[Seat]]

# A transaction that would rather not wait gives up on any other row after this long.
PATIENCE_MILLISECONDS = 200


def lock_with_seats(match_ids: Collection[UUID], *, wait: bool = True) -> list[MatchWithSeats]:
    """Lock these matches in the order of their ids, until the transaction ends, and read them.

    Without `wait`, a match that another transaction holds is left out, and any later statement fails if it
    waits long for a lock. On SQLite the transaction already holds the whole database.
    """
    rest = f"FROM games_match WHERE id IN ({rows.marks(match_ids)}) ORDER BY id"
    settings: list[rows.Statement] = []
    if connection.vendor == "postgresql":
        rest += " FOR NO KEY UPDATE"  # With NO KEY, others can still add rows that refer to the match.
        if not wait:
            rest += " SKIP LOCKED"
            settings.append(("SET LOCAL lock_timeout = %s", [PATIENCE_MILLISECONDS]))
    lock = rows.select((Match,), rest, [key.hex for key in match_ids])
    # The seats have a statement of their own, which runs once the locks are won, so that they are current.
    *_, matches, seats = rows.execute_in_turn([*settings, lock, _select_seats(match_ids)])
    return _seated([match for [match] in rows.instances((Match,), matches)], seats)


def with_seats(matches: Collection[Match]) -> list[MatchWithSeats]:
    """Each of these matches with its seats in order, and each seat with its player."""
    return _seated(matches, rows.execute(*_select_seats([match.pk for match in matches])))


def read_with_seats(match_ids: Iterable[UUID]) -> list[MatchWithSeats]:
    """Those of the matches that exist, in the order given, as `with_seats` gives them.

    It takes no lock. One statement reads a match and its seats, so that they always agree.
    """
    wanted = dict.fromkeys(match_ids)
    if not wanted:
        return []
    rest = f"""FROM games_match LEFT JOIN games_seat ON games_match.id = match_id
        LEFT JOIN accounts_user ON accounts_user.id = user_id
        WHERE games_match.id IN ({rows.marks(wanted)}) ORDER BY number, joined"""
    tables: dict[UUID, MatchWithSeats] = {}
    found = rows.execute(*rows.select((Seat, Match, User), rest, [key.hex for key in wanted]))
    for seat, match, user in rows.instances((Seat, Match, User), found):
        match, seats = tables.setdefault(match.pk, (match, []))
        if seat:
            seat.match, seat.user = match, user
            seats.append(seat)
    _load_hosts(match for match, _ in tables.values())
    return [tables[key] for key in wanted if key in tables]


def place_cards(match_id: UUID, places: Collection[CardPlace]) -> rows.Statement:
    """The statement that stores where these cards of a match now are, whether or not they had rows."""
    values = [(match_id.hex, one.card, one.zone, one.seat, one.position, one.ready) for one in places]
    statement = f"""INSERT INTO games_cardstate (match_id, card, zone, seat, position, ready)
        VALUES {", ".join(f"({rows.marks(row)})" for row in values)}
        ON CONFLICT (match_id, card) DO UPDATE
        SET zone = excluded.zone, seat = excluded.seat,
            position = excluded.position, ready = excluded.ready"""
    return statement, [value for row in values for value in row]


def _select_seats(match_ids: Collection[UUID]) -> rows.Statement:
    rest = f"""FROM games_seat LEFT JOIN accounts_user ON accounts_user.id = user_id
        WHERE match_id IN ({rows.marks(match_ids)}) ORDER BY number, joined"""
    return rows.select((Seat, User), rest, [key.hex for key in match_ids])


def _seated(matches: Iterable[Match], seat_rows: Iterable[tuple[Any, ...]]) -> list[MatchWithSeats]:
    tables: dict[UUID, MatchWithSeats] = {match.pk: (match, []) for match in matches}
    for seat, user in rows.instances((Seat, User), seat_rows):
        if seat.match_id in tables:  # Its match may have been left out.
            match, seats = tables[seat.match_id]
            seat.match, seat.user = match, user
            seats.append(seat)
    _load_hosts(match for match, _ in tables.values())
    return list(tables.values())


def _load_hosts(matches: Iterable[Match]) -> None:
    """The host of a games night may have no seat to be read with. Other matches cost no query here."""
    if nights := [match for match in matches if match.is_games_night]:
        prefetch_related_objects(nights, "host")
