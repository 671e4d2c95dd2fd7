"""Storing drawn tables and starting their matches, all in the transaction that holds the tournament."""

from collections.abc import Sequence

from accounts.models import User
from clubs import competition
from clubs.models import Table
from clubs.tournaments.holding import Held
from games.models import Source
from games.rules import rules_for
from games.services import starter


def hold_players(held: Held, drawn: Sequence[competition.Table]) -> bool:
    """Lock the accounts that are to be seated, so that no ban or deletion misses their new matches.

    It never waits. False means that one is busy, or has gone since the entrants were read.
    """
    ids = {held.entrants[number].user_id for table in drawn if not table.over for number in table.players}
    accounts = User.objects.filter(pk__in=ids, is_active=True)
    users = {user.pk: user for user in accounts.select_for_update(skip_locked=True, no_key=True)}
    for entrant in held.entrants.values():
        if entrant.user_id in users:
            entrant.user = users[entrant.user_id]
    return len(users) == len(ids)


def seat(held: Held, drawn: Sequence[competition.Table]) -> list[Table]:
    """The caller has called `hold_players`. Blocks and time away keep nobody from their table."""
    lineups = [_lineup(held, table) for table in drawn if not table.over]
    matches = iter(starter.start_many(lineups, source=Source.TOURNAMENT))
    tables = []
    for value in drawn:
        table = Table(
            tournament=held.tournament,
            stage=value.stage,
            number=value.number,
            is_replay=value.replay,
            players=list(value.players),
        )
        if value.over:
            table.rule = Table.Rule.BYE if value.is_bye else Table.Rule.WALKOVER
            table.places, table.decided_at = list(value.places) if value.places else None, held.now
        else:
            table.match = next(matches)
        tables.append(table)
    held.tables.extend(Table.objects.bulk_create(tables))
    held.changed()
    return tables


def _lineup(held: Held, table: competition.Table) -> starter.Lineup:
    tournament = held.tournament
    users = [user for number in table.players if (user := held.entrants[number].user)]
    return starter.Lineup(
        # The limits are for entering the tournament, and mean nothing to a match that has its players.
        terms=tournament.terms.without_limits().model_copy(update={"seats": len(table.players)}),
        users=users,
        club=tournament.club.for_matches if tournament.club else None,
        tournament_id=tournament.pk,
        has_fixed_seats=rules_for(tournament.game).has_first_player,
    )
