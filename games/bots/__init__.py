"""The built-in bots. Each gets one seat's view and its own randomness, never the match's seed."""

from games.bots import outpost, outpost18
from games.bots.base import Brains

BRAINS: dict[str, Brains] = {"outpost": outpost.BRAINS, "outpost18": outpost18.BRAINS}
BOTS = {game: brains.levels for game, brains in BRAINS.items()}
