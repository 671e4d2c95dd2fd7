"""Outpost 18’s puzzles: win this turn."""
