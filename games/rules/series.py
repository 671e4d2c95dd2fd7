"""The score of a series: games of the same players, until one of them has won enough.

A player is known by their place in the first game's order of joining, because seats change between games.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

from pydantic import StrictBool, StrictInt, with_config

from games.rules.codec import EXACT, Codec
from games.rules.dice import hash_seed

MOST_WINS = 5
# How many games with no sole winner a series has room for, even if the wins are shared out evenly.
SPARE_GAMES = 2
# More than the longest series has games. Stored series depend on it, so it never changes.
SEEDS_IN_A_CHAIN = 40


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Score:
    first_to: StrictInt
    # For each player, the number of the game in which they left the series, or None while they are in it.
    left_in: tuple[StrictInt | None, ...]
    # The players who are built-in bots.
    bots: tuple[StrictInt, ...] = ()
    # For each game that is over, the player who came first alone, or None if nobody did.
    winners: tuple[StrictInt | None, ...] = ()
    # Whether a game is being played. Whoever leaves meanwhile, the series does not end before that game does.
    is_in_a_game: StrictBool = True
    # Whether an abandoned or a voided game has ended the series with no result.
    is_stopped: StrictBool = False

    @property
    def players(self) -> range:
        return range(len(self.left_in))

    @property
    def still_in(self) -> list[int]:
        return [player for player in self.players if self.left_in[player] is None]

    @property
    def most_games(self) -> int:
        return most_games(len(self.players), self.first_to)

    @property
    def has_only_bots_left(self) -> bool:
        has_had_people = len(self.bots) < len(self.players)
        return has_had_people and set(self.still_in) <= set(self.bots)

    @property
    def is_over(self) -> bool:
        has_enough_wins = any(self.wins(player) >= self.first_to for player in self.players)
        has_no_rivals = len(self.still_in) < 2 or self.has_only_bots_left
        is_decided = has_enough_wins or has_no_rivals or len(self.winners) >= self.most_games
        return self.is_stopped or (is_decided and not self.is_in_a_game)

    @property
    def places(self) -> tuple[int, ...] | None:
        """By player, shared as in sport (1, 1, 3). None while the series runs, or if it has no result."""
        if not self.is_over or self.is_stopped or not self.still_in:
            return None
        merits = [self.merit(player) for player in self.players]
        return tuple(1 + sum(other > merit for other in merits) for merit in merits)

    def wins(self, player: int) -> int:
        return self.winners.count(player)

    def in_next_game(self) -> "Score":
        return replace(self, is_in_a_game=True)

    def after_game(self, winner: int | None) -> "Score":
        return replace(self, winners=(*self.winners, winner), is_in_a_game=False)

    def without_players(self, players: Collection[int], *, in_game: int) -> "Score":
        leaving = set(players) & set(self.still_in)
        left_in = tuple(in_game if player in leaving else self.left_in[player] for player in self.players)
        return replace(self, left_in=left_in)

    def without_win_in(self, game: int) -> "Score":
        """For a voided game. A series that was over stays over, and has no result if that win decided it."""
        winners = tuple(None if number == game else player for number, player in enumerate(self.winners, 1))
        struck = replace(self, winners=winners)
        return struck.stopped() if self.is_over and not struck.is_over else struck

    def stopped(self) -> "Score":
        return replace(self, is_stopped=True)

    def merit(self, player: int) -> tuple[int, int]:
        """A player who stayed longer is placed higher, whatever the wins of one who left earlier."""
        return self.left_in[player] or self.most_games + 1, self.wins(player)


SCORES: Codec[Score] = Codec(Score, "series")


def most_games(seats: int, first_to: int) -> int:
    return seats * (first_to - 1) + 1 + SPARE_GAMES


def seed_of_game(root: str, number: int) -> str:
    """Each game's seed is the hash of the next one's.

    So the hash that a room publishes fixes every seed of its series before anyone has given a salt, and a
    seed that is revealed says nothing about those that follow.
    """
    seed = root
    for _ in range(SEEDS_IN_A_CHAIN - number):
        seed = hash_seed(seed)
    return seed
