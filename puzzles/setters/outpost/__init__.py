"""Outpost’s puzzles: the rival’s orders are face up."""
