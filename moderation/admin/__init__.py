"""The admin. It lists the fields that it shows, so no seed, state, draft, token or webhook can appear."""

from moderation.admin import clubs, friendships, matches, players, puzzles, queue, reports, tournaments
from moderation.admin.base import site

__all__ = ["clubs", "friendships", "matches", "players", "puzzles", "queue", "reports", "site", "tournaments"]
