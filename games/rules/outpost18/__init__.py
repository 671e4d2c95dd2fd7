"""Outpost 18: an unofficial implementation of Adam Wilk’s duel for two players and 18 cards."""
