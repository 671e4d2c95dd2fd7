"""Standings, worked out from the results alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from .knockout import bracket
from .round_robin import struck
from .stages import final_tables, league_tables
from .values import Competition, Format, Player, Table


class Separated(StrEnum):
    """What gives a player their place among those with the same points."""

    POINTS = "points"  # Nobody has the same points.
    RIVALS = "rivals"
    BETWEEN = "between"
    SHARED = "shared"  # Nothing does, so the place is shared.
    FINAL = "final"  # The place comes from a knockout or a final, not from points.


@dataclass(frozen=True)
class Part:
    """One term of a tie-break."""

    stage: int
    rival: Player
    value: Fraction


@dataclass(frozen=True)
class Standing:
    player: Player
    place: int  # Equals share a place and the next is left out: 1, 1, 3.
    points: Fraction  # A final adds none.
    tiebreak: Fraction  # The points of the rivals met: the sum of `rivals`.
    rivals: tuple[Part, ...]  # Each rival's points, once for each meeting that had a result.
    tables: tuple[Table, ...]  # The tables that count, by stage, with those still being played.
    # The results against those with the same points and tie-break: 1, a half or 0 for each meeting.
    between: tuple[Part, ...] = ()
    separated: Separated = Separated.POINTS
    shared: bool = False
    withdrawn: bool = False
    struck: bool = False  # They left a round robin early, so their games count for nobody.

    @property
    def played(self) -> int:
        return sum(1 for table in self.tables if table.places and not table.is_bye)

    @property
    def byes(self) -> int:
        return sum(table.is_bye for table in self.tables)

    @property
    def lead_between(self) -> int:
        """Wins less losses in `between`, so that not having met is worth as much as a draw."""
        return int(sum(2 * part.value - 1 for part in self.between))


Key = tuple[Fraction | int, ...]


def standings(competition: Competition) -> list[Standing]:
    """Everyone, best first. Those who share a place are in the order of their seeds."""
    if competition.plan.format == Format.KNOCKOUT:
        rows = _scored(competition, _deciding_tables(competition))
        league_place = dict.fromkeys(competition.entrants, 0)
    else:
        rows = league_standings(competition)
        league_place = {row.player: row.place for row in rows}
    progress = _progress_after_league(competition)
    if not progress and competition.plan.format != Format.KNOCKOUT:
        return rows
    rows = [replace(row, separated=Separated.FINAL) if row.player in progress else row for row in rows]
    return _placed(rows, lambda row: (-progress.get(row.player, 0), league_place[row.player]))


def league_standings(competition: Competition) -> list[Standing]:
    """The standings of a Swiss or a round robin without its final."""
    rows = _scored(competition, league_tables(competition))
    on_points = _groups(rows, lambda row: (row.struck, row.points))
    on_rivals = _groups(rows, lambda row: (row.struck, row.points, row.tiebreak))
    rows = [replace(row, between=_results_among(row, on_rivals[row.player])) for row in rows]
    rows = _placed(rows, lambda row: (row.struck, -row.points, -row.tiebreak, -row.lead_between))

    def separated(row: Standing) -> Separated:
        if row.shared:
            return Separated.SHARED
        if len(on_rivals[row.player]) > 1:
            return Separated.BETWEEN
        return Separated.RIVALS if len(on_points[row.player]) > 1 else Separated.POINTS

    return [replace(row, separated=separated(row)) for row in rows]


def _scored(competition: Competition, tables: Iterable[Table]) -> list[Standing]:
    """A row for each entrant in the order of the seeds, with no place yet."""
    struck_out = struck(competition)
    own: dict[Player, list[Table]] = {player: [] for player in competition.entrants}
    for table in tables:
        if struck_out.isdisjoint(table.players):
            for player in table.players:
                own[player].append(table)
    points = {player: _sum(table.points(player) for table in own[player]) for player in own}
    rows = []
    for player in competition.entrants:
        rivals = tuple(
            Part(table.stage, rival, points[rival])
            for table in own[player]
            if table.places
            for rival in table.rivals(player)
        )
        rows.append(
            Standing(
                player=player,
                place=0,
                points=points[player],
                tiebreak=_sum(part.value for part in rivals),
                rivals=rivals,
                tables=tuple(own[player]),
                withdrawn=player in competition.withdrawn,
                struck=player in struck_out,
            )
        )
    return rows


def _sum(values: Iterable[Fraction | None]) -> Fraction:
    return sum((value for value in values if value), Fraction(0))


def _groups(rows: Iterable[Standing], key: Callable[[Standing], Key]) -> dict[Player, set[Player]]:
    """For each player, all the players with the same key, themselves included."""
    groups: dict[Key, set[Player]] = defaultdict(set)
    of_player = {}
    for row in rows:
        of_player[row.player] = groups[key(row)]
        of_player[row.player].add(row.player)
    return of_player


def _results_among(row: Standing, tied: set[Player]) -> tuple[Part, ...]:
    return tuple(
        Part(table.stage, rival, result)
        for table in row.tables
        for rival in table.rivals(row.player)
        if rival in tied and (result := table.against(row.player, rival)) is not None
    )


def _placed(rows: Sequence[Standing], key: Callable[[Standing], Key]) -> list[Standing]:
    """The rows in the order of the key, lowest first. Rows with equal keys share a place."""
    groups: dict[Key, list[Standing]] = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    placed: list[Standing] = []
    for _, equals in sorted(groups.items()):
        place = len(placed) + 1
        placed += [replace(row, place=place, shared=len(equals) > 1) for row in equals]
    return placed


def _deciding_tables(competition: Competition) -> list[Table]:
    """One table for each tie, so that a replay takes the place of the draw before it."""
    ties = [tie for stage in bracket(competition) for tie in stage if tie.tables]
    return [tie.tables[0] if _has_winner(tie.tables[0]) else tie.tables[-1] for tie in ties]


def _has_winner(table: Table) -> bool:
    return any(table.points(player) == 1 for player in table.players)


def _progress_after_league(competition: Competition) -> dict[Player, Fraction | int]:
    """How far each player has come in the knockout or the final. More is better, and it is above 0."""
    stages = bracket(competition)
    if not stages:
        tables = final_tables(competition)
        return {player: 1 + (table.points(player) or 0) for table in tables for player in table.players}
    progress: dict[Player, Fraction | int] = {}
    for depth, ties in enumerate(stages, 1):
        progress |= {player: depth for tie in ties for player in tie.players if player is not None}
    champion = stages[-1][0].winner
    if champion is not None:
        progress[champion] = len(stages) + 1
    return progress
