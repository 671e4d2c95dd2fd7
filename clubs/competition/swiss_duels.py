"""A Swiss stage of duels, as the cheapest perfect matching of the players. The answer is exact."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import rustworkx

from .ranking import Standing
from .values import Player

# Each cost outweighs all those below it, added up over a field of a thousand. The library counts in 128 bits.
REPEAT = 10**32
FURTHER_REPEAT = 10**28  # Where repeats cannot be avoided, those who have met least meet again.
UNEVEN_FIRST_MOVES = 10**24  # Someone would have three more first moves than second ones, or three fewer.
BYE_TO_NEWCOMER = 10**22
SCORE_GAP = 10**14
SAME_CLAIM_TO_FIRST_MOVE = 10**10


def seat(
    rows: Sequence[Standing], meetings: Counter[tuple[Player, Player]], surplus: Counter[Player]
) -> list[tuple[Player, ...]]:
    """The duels of players who are given best first, from the top table down, and then any bye."""
    players = [row.player for row in rows]
    half_points = [int(2 * row.points) for row in rows]
    with_score = Counter(half_points)

    def cost(higher: int, lower: int) -> int:
        one, other = players[higher], players[lower]
        gap = half_points[higher] - half_points[lower]
        # The top half of those on one score plays the bottom half. Across scores, neighbours play.
        best_distance = 1 if gap else with_score[half_points[higher]] // 2
        return (
            _repeat_cost(meetings[one, other])
            + _first_move_cost(surplus[one], surplus[other])
            + SCORE_GAP * gap**2
            + (lower - higher - best_distance) ** 2
        )

    costs = {(higher, lower): cost(higher, lower) for higher, lower in combinations(range(len(rows)), 2)}
    nobody = len(rows)  # Whoever is matched with this extra node has the bye.
    if len(rows) % 2:
        fewest_byes = min(row.byes for row in rows)
        for rank, row in enumerate(rows):
            if row.byes == fewest_byes:
                # The bye counts as a rival a point below the last player, so it goes to a low score.
                gap = half_points[rank] - half_points[-1] + 2
                newcomer = 0 if row.tables else BYE_TO_NEWCOMER
                costs[rank, nobody] = newcomer + SCORE_GAP * gap**2 + (nobody - rank) ** 2

    pairs = sorted(_cheapest_matching(costs), key=lambda pair: (nobody in pair, pair))
    return [tuple(players[rank] for rank in pair if rank != nobody) for pair in pairs]


def _repeat_cost(times_met: int) -> int:
    return REPEAT + FURTHER_REPEAT * times_met if times_met else 0


def _first_move_cost(one: int, other: int) -> int:
    """Two players who are both owed the first move, or both owe it, cannot both be put right."""
    if one * other <= 0:
        return 0
    return UNEVEN_FIRST_MOVES if min(abs(one), abs(other)) >= 2 else SAME_CLAIM_TO_FIRST_MOVE


def _cheapest_matching(costs: dict[tuple[int, int], int]) -> list[tuple[int, int]]:
    ceiling = max(costs.values()) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(*pair, ceiling - cost) for pair, cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(min(pair), max(pair)) for pair in matching]
