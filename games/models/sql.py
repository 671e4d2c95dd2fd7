"""All the hand-written SQL of `games`. It runs for every move, where the ORM would take most of the time."""

from collections.abc import Collection, Iterable
from uuid import UUID

from django.db import connection

from accounts.models import User
from core import rows
from games.models.match import Match
from games.models.seat import Seat


def lock_matches(match_ids: Collection[UUID], *, skip_locked: bool = False) -> list[Match]:
    """Lock these matches in the order of their ids, until the transaction ends, and read them.

    With `skip_locked`, a match that another transaction holds is left out instead of waited for.
    On SQLite the transaction already holds the whole database.
    """
    rest = f"FROM games_match WHERE id IN ({rows.marks(match_ids)}) ORDER BY id"
    if connection.features.has_select_for_update:
        # With NO KEY, others can still add rows that refer to the match.
        rest += " FOR NO KEY UPDATE SKIP LOCKED" if skip_locked else " FOR NO KEY UPDATE"
    return [match for [match] in rows.select((Match,), rest, [key.hex for key in match_ids])]


def with_seats(matches: Iterable[Match]) -> list[tuple[Match, list[Seat]]]:
    """Each of these matches with its seats in order, and each seat with its player."""
    tables: dict[UUID, tuple[Match, list[Seat]]] = {match.pk: (match, []) for match in matches}
    rest = f"""FROM games_seat LEFT JOIN accounts_user ON accounts_user.id = user_id
        WHERE match_id IN ({rows.marks(tables)}) ORDER BY number, joined"""
    for seat, user in rows.select((Seat, User), rest, [key.hex for key in tables]):
        match, seats = tables[seat.match_id]
        seat.match, seat.user = match, user
        seats.append(seat)
    return list(tables.values())


def read_with_seats(match_ids: Iterable[UUID]) -> list[tuple[Match, list[Seat]]]:
    """Those of the matches that exist, in the order given, as `with_seats` gives them.

    It takes no lock. One statement reads a match and its seats, so that they always agree.
    """
    wanted = dict.fromkeys(match_ids)
    if not wanted:
        return []
    rest = f"""FROM games_match LEFT JOIN games_seat ON games_match.id = match_id
        LEFT JOIN accounts_user ON accounts_user.id = user_id
        WHERE games_match.id IN ({rows.marks(wanted)}) ORDER BY number, joined"""
    tables: dict[UUID, tuple[Match, list[Seat]]] = {}
    for seat, match, user in rows.select((Seat, Match, User), rest, [key.hex for key in wanted]):
        match, seats = tables.setdefault(match.pk, (match, []))
        if seat:
            seat.match, seat.user = match, user
            seats.append(seat)
    return [tables[key] for key in wanted if key in tables]


def limit_lock_waits(milliseconds: int) -> None:
    """For the rest of this transaction, a statement fails once it has waited this long for a lock."""
    if connection.vendor == "postgresql":
        rows.execute("SET LOCAL lock_timeout = %s", [milliseconds])
