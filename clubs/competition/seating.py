"""What the formats share when they seat players: byes, walkovers and first moves."""

from collections import Counter
from collections.abc import Collection, Iterable

from .values import Player, Table


def bye(stage: int, number: int, player: Player) -> Table:
    return Table(stage, number, (player,), places=(1,), over=True)


def duel(stage: int, number: int, players: tuple[Player, Player], missing: Collection[Player]) -> Table:
    """A duel that was fixed in advance. A missing player loses it, and with both missing nobody scores."""
    places = tuple(2 if player in missing else 1 for player in players)
    if places == (1, 1):
        return Table(stage, number, players)
    return Table(stage, number, players, places if 1 in places else None, over=True, walkover=True)


class FirstMoves:
    """Who has had the first move in the duels so far. The tables must be in the order of their stages."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self.surplus: Counter[Player] = Counter()  # Times first, less times second.
        self._latest: dict[Player, int] = {}
        for table in tables:
            if len(table.players) == 2:
                for player, change in zip(table.players, (1, -1), strict=True):
                    self.surplus[player] += change
                    self._latest[player] = change

    def order(self, one: Player, other: Player) -> tuple[Player, Player]:
        """Whoever has had fewer first moves starts, then whoever last went second, and otherwise `one`."""
        first, second = sorted((one, other), key=lambda p: (self.surplus[p], self._latest.get(p, 0)))
        return first, second
