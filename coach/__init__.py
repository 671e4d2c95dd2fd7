"""Helping players to improve: guided first matches, reviews, and playing on from a replay."""
