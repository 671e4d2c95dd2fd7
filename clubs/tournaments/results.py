"""Bringing a held tournament into line with its matches and its entrants' accounts."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from clubs.models import Entrant, LogEntry, Table
from clubs.tournaments import changes, outcomes, timing
from clubs.tournaments.holding import Held
from clubs.tournaments.outcomes import Outcome
from games.models import Match, Seat, Status

Leaving = Entrant.Leaving


def withdraw_the_gone(held: Held) -> None:
    """Withdraw those who have been banned or deleted, or are no longer in the club."""
    club = held.tournament.club
    members = set(club.memberships.values_list("user", flat=True)) if club else None
    for entrant in held.taking_part:
        if entrant.user is None or not entrant.user.is_active:
            changes.withdraw(held, entrant, Leaving.GONE)
        elif members is not None and entrant.user_id not in members:
            changes.withdraw(held, entrant, Leaving.LEFT_CLUB)


def follow_void(held: Held, voided: Match) -> None:
    """For a table that already has its result. An organiser's correction rests on no match, so it stands."""
    table = next((one for one in held.tables if one.match_id == (voided.series_id or voided.pk)), None)
    if not (table and table.decided_at and voided.started_at) or table.rule == Table.Rule.CORRECTED:
        return
    if table.rule in (*outcomes.AS_IT_STOOD, Table.Rule.DAMAGED):
        has_counted = voided.started_at <= table.decided_at
        outcome = Outcome(Table.Rule.VOIDED) if has_counted else None
    else:
        outcome = outcomes.when_over(*outcomes.latest_games([table], only_ended=False)[table.match_id])
    if outcome and outcome != Outcome(Table.Rule(table.rule), table.places, table.figures):
        changes.decide(held, table, outcome)
        _tell_of_void(held, table)


def collect(held: Held, *, scoring_unfinished: Collection[Table] = ()) -> None:
    """Store the result of each table whose match is over, and score these others as they stand."""
    if not (undecided := held.undecided):
        return
    games = outcomes.latest_games(undecided, only_ended=not scoring_unfinished)
    for table in undecided:
        game = games.get(table.match_id)
        outcome = outcomes.when_over(*game) if game else None
        if outcome is None and table in scoring_unfinished:
            outcome = outcomes.as_it_stands(*game, held.now) if game else Outcome(Table.Rule.DAMAGED)
        if outcome:
            changes.decide(held, table, outcome)
            if outcome.rule == Table.Rule.VOIDED:
                _tell_of_void(held, table)
    if decided := [table for table in undecided if table.rule]:
        _follow_players(held, decided)


def _tell_of_void(held: Held, table: Table) -> None:
    held.log(LogEntry.Act.VOIDED, stage=table.stage, table=table.number)


def _follow_players(held: Held, decided: Sequence[Table]) -> None:
    """Note who was at the board to the end, and withdraw those whose stage is over without a move."""
    tournament = held.tournament
    in_stage = [table for table in held.tables if table.stage == tournament.stage]
    players = {number for table in decided for number in table.players}
    players -= {number for table in held.undecided for number in table.players}
    seats = _seats_by_player([table for table in in_stage if players.intersection(table.players)])
    if tournament.terms.is_live:
        here = [number for number in players if any(map(_played_to_the_end, seats[number]))]
        tournament.entrants.filter(number__in=here).update(here_at=held.now)
        for number in here:
            held.entrants[number].here_at = held.now
    if timing.has_replays(tournament, tournament.stage):  # Whoever lost a tie is out already.
        players -= {one for table in decided for one in table.players if (table.value.place(one) or 1) > 1}
    elif tournament.stage == tournament.stage_count:
        return
    for number in sorted(players):
        has_missed = any(seat.last_missed for seat in seats[number])
        has_moved = any(seat.last_moved for seat in seats[number])
        if has_missed and not has_moved and held.entrants[number].is_in:
            changes.withdraw(held, held.entrants[number], Leaving.NEVER_MOVED)


def _seats_by_player(tables: Collection[Table]) -> defaultdict[int, list[Seat]]:
    """Each entrant's seats at these tables. A voided match is held against nobody."""
    players = {table.match_id: table.players for table in tables}
    games = outcomes.games_of(tables).exclude(status=Status.CANCELLED)
    seats = defaultdict(list)
    for seat in Seat.objects.filter(match__in=games).select_related("match").defer("match__state"):
        seats[players[seat.match.series_id or seat.match_id][seat.joined]].append(seat)
    return seats


def _played_to_the_end(seat: Seat) -> bool:
    """Whether the player moved in the last rounds of a table's latest game, and missed none since."""
    has_moved_lately = seat.last_moved >= max(1, seat.match.round - 2)
    return has_moved_lately and not seat.misses and seat.match.next_game_id is None
