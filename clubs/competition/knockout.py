"""A seeded knockout of duels, as a whole tournament or as its final.

The bracket is read from the tables. Who sat in a later stage is never worked out again from an earlier
result, so a correction cannot redraw a stage that has begun.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from .seating import FirstMoves, bye, duel
from .stages import final_tables, league_tables
from .values import Competition, Player, Table


class Decided(StrEnum):
    """Why the winner of a tie goes through."""

    RESULT = "result"
    REPLAY = "replay"
    SEED = "seed"  # Neither the match nor its replay had a winner.
    BYE = "bye"
    WALKOVER = "walkover"  # The rival left or was absent.


@dataclass(frozen=True)
class Tie:
    stage: int
    number: int
    # From the upper and the lower branch. None is a player who is not known yet, or the empty side of a bye.
    players: tuple[Player | None, Player | None]
    seeds: tuple[int | None, int | None]
    tables: tuple[Table, ...] = ()  # The match, and then its replay.
    winner: Player | None = None
    decided: Decided | None = None


def bracket(competition: Competition) -> list[list[Tie]]:
    """The ties of each stage up to the last, top to bottom. It is empty until a knockout has been drawn."""
    tables = final_tables(competition)
    if not tables or len(tables[0].players) > 2:
        return []
    played: dict[tuple[int, int], list[Table]] = defaultdict(list)
    for table in tables:
        played[table.stage, table.number].append(table)
    first_stage = tables[0].stage
    opening = [table for table in tables if table.stage == first_stage and not table.replay]
    lines = _seed_lines(2 * len(opening))
    # In the opening stage the better seed has the first seat, so those tables record the seeds.
    standing = [player for table in opening for player in (*table.players, None)[:2]]
    seeds = {player: seed for player, seed in zip(standing, lines, strict=True) if player is not None}
    line_of = {player: line for line, player in enumerate(standing)}

    stages: list[list[Tie]] = []
    while len(standing) > 1:
        stage, ties = first_stage + len(stages), []
        for number in range(1, len(standing) // 2 + 1):
            own = played[stage, number]
            sides = standing[2 * number - 2 : 2 * number]
            if own:
                sides = [None, None]
                for player in own[0].players:
                    sides[line_of[player] // 2 ** len(stages) % 2] = player
            upper, lower = sides
            tie_seeds = (None if upper is None else seeds[upper], None if lower is None else seeds[lower])
            winner, decided = _outcome(own, seeds, competition.withdrawn)
            ties.append(Tie(stage, number, (upper, lower), tie_seeds, tuple(own), winner, decided))
        stages.append(ties)
        standing = [tie.winner for tie in ties]
    return stages


def draw(seeded: Sequence[Player], stage: int, absent: Collection[Player]) -> list[Table]:
    """The opening stage. The bracket is filled up to a power of two with byes, which go to the best seeds."""
    lines = _seed_lines(len(seeded))
    tables = []
    for number, (better, worse) in enumerate(zip(lines[::2], lines[1::2], strict=True), 1):
        if worse > len(seeded):
            tables.append(bye(stage, number, seeded[better - 1]))
        else:
            tables.append(duel(stage, number, (seeded[better - 1], seeded[worse - 1]), absent))
    return tables


def advance(competition: Competition, absent: Collection[Player]) -> list[Table]:
    """The stage after the latest, between its winners. Nothing follows the last tie."""
    stage = competition.stage + 1
    first_moves = FirstMoves(league_tables(competition) + final_tables(competition))
    missing = competition.withdrawn | set(absent)
    tables = []
    for tie in _ties_of(competition, stage):
        players = [player for player in tie.players if player is not None]
        if len(players) == 2:
            tables.append(duel(stage, tie.number, first_moves.order(*players), missing))
        elif players:
            tables.append(bye(stage, tie.number, players[0]))
    return tables


def replays(competition: Competition) -> list[Table]:
    """The replays that are owed in the latest stage, with the seats changed over.

    A tie is owed one when its match is over with no winner: drawn, abandoned or voided.
    """
    return [
        replace(first, players=first.players[::-1], places=None, over=False, replay=True)
        for tie in _ties_of(competition, competition.stage)
        if len(tie.tables) == 1 and tie.winner is None
        for first in tie.tables
        if first.over and not competition.withdrawn.issuperset(first.players)
    ]


def _ties_of(competition: Competition, stage: int) -> list[Tie]:
    return [tie for ties in bracket(competition) for tie in ties if tie.stage == stage]


def _outcome(
    tables: Sequence[Table], seeds: dict[Player, int], withdrawn: Collection[Player]
) -> tuple[Player | None, Decided | None]:
    if not tables:
        return None, None
    players = tables[0].players
    if tables[0].is_bye:
        return players[0], Decided.BYE
    for table in tables:
        winner = next((player for player in players if table.points(player) == 1), None)
        if winner is not None and table.walkover:
            return winner, Decided.WALKOVER
        if winner is not None:
            return winner, Decided.REPLAY if table.replay else Decided.RESULT
    staying = [player for player in players if player not in withdrawn]
    if not tables[-1].over or not staying:
        return None, None
    if len(staying) == 1:
        return staying[0], Decided.WALKOVER
    if tables[-1].replay or tables[-1].walkover:
        return min(staying, key=seeds.__getitem__), Decided.SEED
    return None, None


def _seed_lines(players: int) -> list[int]:
    """The seeds from the top of a bracket to its bottom, such as 1, 4, 2, 3, so that the best meet last."""
    lines = [1, 2]
    while len(lines) < players:
        lines = [seed for better in lines for seed in (better, 2 * len(lines) + 1 - better)]
    return lines
