"""Who plays whom. This is a pure function of those who are waiting, and knows no database or clock."""

import heapq
import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import islice, takewhile

# A player is paired at once with someone whose rating is within this many points.
FIRST_REACH = 200
REACH_A_SECOND = 20
# After this many seconds, ratings no longer keep anyone apart.
ANYONE_AFTER = 30
# Two players who have just met both wait this many seconds for someone else before they meet again.
AGAIN_AFTER = 10
# These bound the search for one table, which blocks could otherwise make very long.
CANDIDATES_A_SEAT = 4
MOST_TRIES = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Seeker:
    """A waiting player. `player` is their id, and `blocked` and `last_rivals` hold the ids of others."""

    player: int
    rating: int
    waited: float
    rated: bool = True
    accepts_unrated: bool = False
    blocked: Set[int] = frozenset()
    last_rivals: Set[int] = frozenset()


Table = tuple[Seeker, ...]


def reach(waited: float) -> float:
    """How many points from their own a player's rival may be, after waiting for so many seconds."""
    return math.inf if waited >= ANYONE_AFTER else FIRST_REACH + REACH_A_SECOND * waited


def may_meet(one: Seeker, other: Seeker) -> bool:
    """Blocks either way and the wish for a rated match keep two players apart, however long they wait."""
    if one.player in other.blocked or other.player in one.blocked:
        return False
    if one.rated == other.rated:
        return True
    return (one if one.rated else other).accepts_unrated


def pair(seekers: Iterable[Seeker], seats: int) -> list[Table]:
    """Tables of exactly so many seats. Whoever has waited longest chooses first, and takes the closest."""
    free = sorted(seekers, key=_by_rating)
    tables = []
    # Last rivals are considered only among those who are left when everyone else has been seated.
    for choose in (_table_of_new_rivals, _table_with_last_rivals):
        seated: set[int] = set()
        for seeker in sorted(free, key=lambda seeker: (-seeker.waited, seeker.player)):
            if seeker.player not in seated and (table := choose(seeker, free, seats)):
                tables.append(table)
                for member in table:
                    seated.add(member.player)
                    del free[bisect_left(free, _by_rating(member), key=_by_rating)]
    return tables


def _table_of_new_rivals(seeker: Seeker, free: Sequence[Seeker], seats: int) -> Table | None:
    return _Search(seats, again_after=math.inf).table_for(seeker, free, reach(seeker.waited))


def _table_with_last_rivals(seeker: Seeker, free: Sequence[Seeker], seats: int) -> Table | None:
    if _Search(seats, again_after=math.inf).table_for(seeker, free, math.inf):
        return None  # New rivals are waiting, and will soon be within reach.
    return _Search(seats, again_after=AGAIN_AFTER).table_for(seeker, free, reach(seeker.waited))


class _Search:
    """One attempt to seat a player with others, all of whom fit one another."""

    def __init__(self, seats: int, *, again_after: float) -> None:
        self._seats, self._again_after = seats, again_after
        self._tries_left = MOST_TRIES

    def table_for(self, seeker: Seeker, free: Sequence[Seeker], points: float) -> Table | None:
        near = takewhile(lambda other: abs(other.rating - seeker.rating) <= points, _nearest(seeker, free))
        fitting = (other for other in near if self._fit(seeker, other))
        candidates = list(islice(fitting, CANDIDATES_A_SEAT * self._seats))
        # A player who accepts an unrated rival would still rather have a rated one.
        candidates.sort(key=lambda other: other.rated != seeker.rated)
        return self._fill((seeker,), candidates)

    def _fill(self, table: Table, candidates: Sequence[Seeker]) -> Table | None:
        """Each candidate fits everyone who is at the table already."""
        empty_seats = self._seats - len(table)
        if not empty_seats:
            return table
        for index in range(len(candidates) - empty_seats + 1):
            if not self._tries_left:
                break
            self._tries_left -= 1
            newcomer = candidates[index]
            rest = [other for other in candidates[index + 1 :] if self._fit(newcomer, other)]
            if full := self._fill((*table, newcomer), rest):
                return full
        return None

    def _fit(self, one: Seeker, other: Seeker) -> bool:
        have_just_met = one.player in other.last_rivals or other.player in one.last_rivals
        is_too_soon = have_just_met and min(one.waited, other.waited) < self._again_after
        return not is_too_soon and may_meet(one, other)


def _nearest(seeker: Seeker, free: Sequence[Seeker]) -> Iterator[Seeker]:
    """The others, by their distance in rating. `free` is sorted by rating, and has the seeker in it."""
    own = bisect_left(free, _by_rating(seeker), key=_by_rating)
    below = (free[index] for index in range(own - 1, -1, -1))
    above = (free[index] for index in range(own + 1, len(free)))
    return heapq.merge(below, above, key=lambda other: (abs(other.rating - seeker.rating), -other.waited))


def _by_rating(seeker: Seeker) -> tuple[int, float, int]:
    return seeker.rating, -seeker.waited, seeker.player
