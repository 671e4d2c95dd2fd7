"""Clubs, and the tournaments that are played in them or in the open."""
