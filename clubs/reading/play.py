"""How the matches at some tables stand. They are read as a spectator reads them, whoever organises."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from clubs.reading.seen import SeenTournament
from clubs.reading.values import Result, SeenTable
from games.models import Match, Seat, Status, sql
from games.reading import seen, soundness
from games.reading.lists import NEVER
from games.reading.values import SeenMatch, SeenSeat
from games.refusals import Damaged


@dataclass(frozen=True, slots=True)
class Sitter:
    """One player at a table."""

    result: Result
    # Their seat in the latest game, if they have one.
    seat: SeenSeat | None = None
    # Their wins in a series, and otherwise their score. It stays as it was if the stage ended first.
    figure: int | None = None
    # The time that they had used, where that decided the table.
    seconds: int | None = None


@dataclass(frozen=True, slots=True)
class TableInPlay:
    table: SeenTable
    # The latest game. A bye has none, and a match that is damaged or private is left out.
    match: SeenMatch | None
    # Best first.
    sitters: Sequence[Sitter]

    @property
    def highest_figure(self) -> int:
        return max(sitter.figure or 0 for sitter in self.sitters)

    @property
    def own_sitter(self) -> Sitter | None:
        return next((sitter for sitter in self.sitters if sitter.result.entrant.is_you), None)

    @property
    def is_your_move(self) -> bool:
        own = self.own_sitter
        return bool(own and own.seat and own.seat.is_waited_for and not self.table.rule)


@dataclass(frozen=True, slots=True)
class OwnMatch:
    table: SeenTable
    match: SeenMatch


def at_tables(tables: Sequence[SeenTable]) -> list[TableInPlay]:
    latest = latest_game_ids([table.match_id for table in tables if table.match_id])
    rows = {match.id: (match, seats) for match, seats in sql.read_with_seats(latest.values())}
    games = {first: rows[game] for first, game in latest.items() if game in rows}
    return [_in_play(table, games.get(table.match_id) if table.match_id else None) for table in tables]


def own_matches(tournament: SeenTournament) -> list[OwnMatch]:
    """The reader's matches whose results are still to come, most urgent first."""
    tables = {
        table.match_id: table
        for table in tournament.tables
        if table.match_id and not table.rule and table.own_result
    }
    matches = seen.read_many(latest_game_ids(tables).values(), tournament.reader)
    own = [OwnMatch(tables[match.talk_id], match) for match in matches if match.you]
    return sorted(own, key=lambda one: (one.match.you and one.match.you.deadline_at) or NEVER)


def latest_game_ids(first_ids: Collection[UUID]) -> dict[UUID, UUID]:
    """The latest game of each series, under the id of its first. A single match is its own latest game."""
    ids = list(first_ids)
    games = Match.objects.filter(Q(pk__in=ids) | Q(series_id__in=ids), next_game=None)
    return {series_id or game_id: game_id for series_id, game_id in games.values_list("series_id", "id")}


def _in_play(table: SeenTable, game: tuple[Match, Sequence[Seat]] | None) -> TableInPlay:
    match, seats, figures = _watch(*game, table) if game else (None, {}, {})
    if at_the_end := table.figures.get("wins") or table.figures.get("armies"):
        figures = dict(enumerate(at_the_end))
    elif table.figures:
        figures = {}
    seconds = dict(enumerate(table.figures.get("seconds", ())))
    sitters = [
        Sitter(result, seats.get(index), figures.get(index), seconds.get(index))
        for index, result in enumerate(table.results)
    ]
    sitters.sort(key=lambda sitter: (sitter.result.place or 0, -(sitter.figure or 0)))
    return TableInPlay(table, match, sitters)


def _watch(
    row: Match, seats: Sequence[Seat], table: SeenTable
) -> tuple[SeenMatch | None, dict[int, SeenSeat], dict[int, int]]:
    """The match, and then its seats and their figures by each player's index at the table."""
    # Whoever sees a private club's tournament is a member, and may watch its matches.
    is_hidden = row.private and not row.members_only and not table.own_result
    if is_hidden or row.status == Status.CANCELLED:
        return None, {}, {}
    try:
        state = soundness.sound_state(row, seats)
        match = seen.see_in_state(row, seats, state, None)
    except Damaged:
        return None, {}, {}
    figures = match.series.wins if match.series else match.rules.scores(state)
    return (
        match,
        {seat.joined: match.seats[seat.index] for seat in seats},
        {seat.joined: figures[seat.index] for seat in seats},
    )
