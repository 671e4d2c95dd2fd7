"""The built-in bots. Each gets one seat's view and its own randomness, never the match's seed."""

from games.bots import outpost, outpost18
from games.bots.base import Bot

BOTS: dict[str, dict[str, Bot]] = {
    "outpost": {"recruit": outpost.recruit},
    "outpost18": {"recruit": outpost18.recruit},
}
