"""Swiss: players with like scores meet, and nobody meets a rival twice while any seating can avoid it."""

from collections import Counter
from collections.abc import Collection
from itertools import permutations

from . import swiss_duels, swiss_tables
from .ranking import league_standings
from .seating import FirstMoves, bye
from .stages import league_tables
from .values import Competition, Player, Table


def pair(competition: Competition, stage: int, absent: Collection[Player]) -> list[Table]:
    present = set(competition.active).difference(absent)
    if len(present) < 2:
        return []
    seed = {player: index for index, player in enumerate(competition.entrants)}
    rows = [row for row in league_standings(competition) if row.player in present]
    rows.sort(key=lambda row: (-row.points, seed[row.player]))
    earlier = league_tables(competition)
    meetings = Counter(pair for table in earlier for pair in permutations(table.players, 2))
    first_moves = FirstMoves(earlier)

    plan = competition.plan
    if plan.seats == 2:
        surplus = first_moves.surplus if plan.first_move_matters else Counter()
        groups = swiss_duels.seat(rows, meetings, surplus)
    else:
        groups = swiss_tables.seat(rows, meetings, plan.seats)

    tables = []
    for number, players in enumerate(groups, 1):
        if len(players) == 1:
            tables.append(bye(stage, number, players[0]))
        elif len(players) == 2:
            # Where both have an equal claim, the higher-ranked player starts at every other table.
            one, other = players if number % 2 else players[::-1]
            tables.append(Table(stage, number, first_moves.order(one, other)))
        else:
            tables.append(Table(stage, number, players))
    return tables
