"""Turning waiting tickets into matches.

Tables are chosen without any lock. A transaction then locks the players and their tickets, checks each
table again, starts its match and closes its tickets, so all of that happens once or not at all. It skips
whatever another transaction holds, and the next pass tries again.
"""

import logging
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from itertools import combinations
from typing import Any

from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone

from accounts.models import User
from core import rows
from core.database import DATABASE_FAILURES
from games.models import Seat, Source
from games.models.match import PRACTICE
from games.reading import records
from games.services import starter
from matchmaking import hints, pairing, waiting
from matchmaking.models import Ticket
from matchmaking.pools import Pool

logger = logging.getLogger(__name__)

# The most tables that one transaction starts. On SQLite, every move waits for it.
BATCH = 100
CLOSING_FIELDS = [Ticket._meta.get_field(name) for name in ("status", "match", "due_at", "closed_at")]

Table = Sequence[Ticket]


def pair_pool(pool: Pool, *, only_for: Ticket | None = None) -> None:
    """Start the matches that a pool's tickets allow now, or only the one that has a seat for a ticket."""
    tables = [table for table in choose_tables(pool) if only_for is None or only_for in table]
    for first in range(0, len(tables), BATCH):
        _start_what_can_be(pool, tables[first : first + BATCH])


def choose_tables(pool: Pool) -> list[Table]:
    now = timezone.now()
    found = waiting.available(now).filter(**pool._asdict()).annotate(kind=F("user__kind"))
    tickets = {ticket.user_id: ticket for ticket in found}
    if len(tickets) < pool.seats:
        return []
    ratings = records.ratings(pool.game, tickets)
    blocks, last_rivals = _blocks(tickets), _last_rivals(tickets)
    bots_and_people = defaultdict(list)
    for user_id, ticket in tickets.items():
        rating = ratings.get(user_id, records.FIRST_RATING)
        seeker = _seeker(
            ticket, now, rating=rating, blocked=blocks[user_id], last_rivals=last_rivals[user_id]
        )
        bots_and_people[ticket.kind == User.Kind.BOT].append(seeker)
    return [
        [tickets[seeker.player] for seeker in table]
        for seekers in bots_and_people.values()
        for table in pairing.pair(seekers, pool.seats)
    ]


@transaction.atomic
def start_tables(pool: Pool, chosen: Sequence[Table]) -> None:
    """Start those of these tables that nothing has changed since they were chosen."""
    held = _hold([ticket.user_id for table in chosen for ticket in table])
    now = timezone.now()
    usable = waiting.available(now).filter(user__in={ticket.user_id for ticket in held}, **pool._asdict())
    usable_ids = set(usable.values_list("pk", flat=True))
    current = {ticket.pk: ticket for ticket in held if ticket.pk in usable_ids}
    whole = [
        [current[ticket.pk] for ticket in table]
        for table in chosen
        if all(ticket.pk in current for ticket in table)
    ]
    blocks = _blocks([ticket.user_id for table in whole for ticket in table])
    tables = [table for table in whole if _still_fits(table, blocks, now)]
    lineups = [
        starter.Lineup(
            terms=pool.terms(rated=all(ticket.rated for ticket in table)),
            users=[ticket.user for ticket in table],
        )
        for table in tables
    ]
    for table, match in zip(tables, starter.start_many(lineups, source=Source.QUEUE), strict=True):
        for ticket in table:
            ticket.status, ticket.match = Ticket.Status.MATCHED, match
    _close(held, {ticket.user_id for table in tables for ticket in table}, pool, now)


def _close(held: Collection[Ticket], seated: Collection[int], pool: Pool, now: datetime) -> None:
    """Store the tickets that were matched. A live match also ends its players' other live tickets."""
    for ticket in held:
        if ticket.user_id in seated and ticket.is_waiting and pool.is_live and ticket.pool.is_live:
            ticket.status = Ticket.Status.REPLACED
    closed = [ticket for ticket in held if not ticket.is_waiting]
    for ticket in closed:
        ticket.due_at, ticket.closed_at = None, now
    rows.write([rows.update(ticket, CLOSING_FIELDS) for ticket in closed])
    hints.tickets_changed(seated)


def _start_what_can_be(pool: Pool, tables: Sequence[Table]) -> None:
    """If a batch fails, each table is tried alone, so that one damaged account holds up no other table."""
    try:
        start_tables(pool, tables)
    except DATABASE_FAILURES:
        raise  # The database has failed, which is no fault of any table.
    except Exception:
        if len(tables) == 1:
            logger.exception("Could not start a match for the tickets %s", [one.pk for one in tables[0]])
            return
        for table in tables:
            _start_what_can_be(pool, [table])


def _hold(user_ids: Collection[int]) -> list[Ticket]:
    """Lock these players and their waiting tickets. A player is left out if any of those locks is taken."""
    accounts = User.objects.filter(pk__in=user_ids).select_for_update(skip_locked=True, no_key=True)
    users = {user.pk: user for user in accounts}
    theirs = waiting.tickets().filter(user__in=users)
    locked = list(theirs.select_for_update(skip_locked=True))
    won = {ticket.pk for ticket in locked}
    partly_held = {user_id for key, user_id in theirs.values_list("pk", "user") if key not in won}
    for ticket in locked:
        ticket.user = users[ticket.user_id]
    return [ticket for ticket in locked if ticket.user_id not in partly_held]


def _still_fits(table: Table, blocks: Mapping[int, set[int]], now: datetime) -> bool:
    seekers = [_seeker(ticket, now, rating=0, blocked=blocks[ticket.user_id]) for ticket in table]
    is_of_one_kind = len({ticket.user.is_bot_account for ticket in table}) == 1
    return is_of_one_kind and all(pairing.may_meet(*two) for two in combinations(seekers, 2))


def _seeker(ticket: Ticket, now: datetime, **more: Any) -> pairing.Seeker:
    return pairing.Seeker(
        player=ticket.user_id,
        waited=(now - ticket.ready_at).total_seconds(),
        rated=ticket.rated,
        accepts_unrated=ticket.accepts_unrated,
        **more,
    )


def _blocks(user_ids: Collection[int]) -> defaultdict[int, set[int]]:
    """Whom each of these players has blocked."""
    blocked = defaultdict(set)
    theirs = User.blocked.through.objects.filter(from_user__in=user_ids)
    for blocker, other in theirs.values_list("from_user", "to_user"):
        blocked[blocker].add(other)
    return blocked


def _last_rivals(user_ids: Collection[int]) -> defaultdict[int, set[int]]:
    """For each of these players, the others in the last match that they started with people."""
    played = Seat.objects.filter(user__in=user_ids, number__isnull=False).exclude(match__source__in=PRACTICE)
    last_seats = Seat.objects.filter(pk__in=played.values("user").annotate(last=Max("pk")).values("last"))
    rivals = defaultdict(set)
    for user_id, other in last_seats.values_list("user", "match__seats__user"):
        if other not in (None, user_id):
            rivals[user_id].add(other)
    return rivals
