"""Everyone plays everyone once, by a timetable that is fixed at the start."""

from collections.abc import Collection, Iterator, Sequence

from .seating import bye, duel
from .values import Competition, Format, Player, Table


def pair(competition: Competition, stage: int, absent: Collection[Player]) -> list[Table]:
    entrants = competition.entrants
    missing = competition.withdrawn | set(absent)
    all_at_once = competition.plan.all_at_once
    turns = range(_circle_size(entrants)) if all_at_once else [stage - 1]
    pairs = [players for turn in turns for players in _pairs(entrants, turn)]
    tables = [duel(stage, number, players, missing) for number, players in enumerate(pairs, 1)]
    if len(entrants) % 2 and not all_at_once:
        resting = entrants[stage - 1]
        # The timetable gives everyone one bye, and nobody has to turn up for theirs.
        if resting not in competition.withdrawn:
            tables.append(bye(stage, len(tables) + 1, resting))
    return tables


def struck(competition: Competition) -> frozenset[Player]:
    """Those who left a round robin before finishing half their games. Their games count for nobody."""
    if competition.plan.format != Format.ROUND_ROBIN:
        return frozenset()
    games, finished = len(competition.entrants) - 1, competition.games_at_leaving
    return frozenset(player for player in competition.withdrawn if 2 * finished.get(player, 0) < games)


def _circle_size(entrants: Sequence[Player]) -> int:
    return len(entrants) - 1 + len(entrants) % 2


def _pairs(entrants: Sequence[Player], turn: int) -> Iterator[tuple[Player, Player]]:
    """The circle method: an odd number stand in a circle, and those equally far from `turn` meet.

    The player at `turn` meets the one who stands outside the circle, or rests if the field is odd.
    Changing sides at every step shares out the first moves.
    """
    size = _circle_size(entrants)
    if size < len(entrants):
        inside, outside = entrants[turn], entrants[-1]
        yield (outside, inside) if turn % 2 else (inside, outside)
    for step in range(1, size // 2 + 1):
        ahead, behind = entrants[(turn + step) % size], entrants[(turn - step) % size]
        yield (ahead, behind) if step % 2 else (behind, ahead)
