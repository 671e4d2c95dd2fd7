"""A tournament at a glance: its cross table and its bracket."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from clubs import competition
from clubs.competition import Decided
from clubs.reading.seen import SeenTournament
from clubs.reading.values import Result, SeenEntrant, SeenStanding


@dataclass(frozen=True, slots=True)
class Cell:
    result: Result | None = None
    # In a Swiss, the rows of the rivals met, from 1.
    rival_rows: Sequence[int] = ()
    is_self: bool = False


@dataclass(frozen=True, slots=True)
class CrossRow:
    # From 1. Unlike a place, it is never shared.
    number: int
    standing: SeenStanding
    cells: Sequence[Cell]


@dataclass(frozen=True, slots=True)
class Side:
    # None is a player who is not known yet, or the empty side of a bye.
    entrant: SeenEntrant | None
    seed: int | None
    goes_through: bool
    # In the match, and then in its replay.
    points: Sequence[Fraction]


@dataclass(frozen=True, slots=True)
class SeenTie:
    stage: int
    sides: Sequence[Side]
    decided: Decided | None
    # The table of the match to look at, if there is one.
    table_id: int | None


def cross_table(tournament: SeenTournament, rows: slice) -> list[CrossRow]:
    """Some rows of it. A round robin has a column for each rival, and a Swiss one for each stage."""
    row_of = {row.entrant.number: number for number, row in enumerate(tournament.standings, 1)}
    is_round_robin = tournament.row.format == competition.Format.ROUND_ROBIN
    cells: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
    for table in tournament.tables:
        if table.stage > tournament.row.league_stages:
            continue
        for result in table.results:
            rivals = sorted(row_of[other.entrant.number] for other in table.results if other is not result)
            own = cells[row_of[result.entrant.number]]
            if not is_round_robin:
                own[table.stage] = Cell(result, rivals)
            elif rivals:
                own[rivals[0]] = Cell(result)
    columns = cross_columns(tournament)
    return [
        CrossRow(
            number,
            standing,
            [cells[number].get(at) or Cell(is_self=is_round_robin and at == number) for at in columns],
        )
        for number, standing in list(enumerate(tournament.standings, 1))[rows]
    ]


def cross_columns(tournament: SeenTournament) -> range:
    row = tournament.row
    is_round_robin = row.format == competition.Format.ROUND_ROBIN
    return range(1, 1 + (len(tournament.standings) if is_round_robin else row.league_stages))


def bracket(tournament: SeenTournament) -> list[list[SeenTie]]:
    """The ties of each stage, top to bottom. It is empty until a knockout has been drawn."""
    # A replay comes after the match that it follows, and so takes its place here.
    played = {(table.stage, table.number): table.id for table in tournament.tables if table.match_id}
    return [
        [
            SeenTie(tie.stage, _sides(tournament, tie), tie.decided, played.get((tie.stage, tie.number)))
            for tie in ties
        ]
        for ties in competition.bracket(tournament.competition)
    ]


def _sides(tournament: SeenTournament, tie: competition.Tie) -> list[Side]:
    sides = []
    for player, seed in zip(tie.players, tie.seeds, strict=True):
        if player is None:
            sides.append(Side(None, None, goes_through=False, points=()))
            continue
        points = [table.points(player) for table in tie.tables if not table.is_bye]
        scored = [value for value in points if value is not None]
        sides.append(Side(tournament.entrants[player], seed, player == tie.winner, scored))
    return sides
